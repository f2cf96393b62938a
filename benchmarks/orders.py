"""What the lock on presses adds to a press, and the threads that one order starts.

A guarded browser takes turns with an unguarded one. A free press is timed by the agent, from its first mouse
event to the answer to its last. An approved press is timed from the first mouse event to the page's handler,
with `relay serve` and SQLite. The shop and the relay have processes of their own, so every thread that starts
here is the guard's.
"""

import contextlib
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from unittest import mock

import upay3food
from benchmarks.interception import BareTab, browser, in_a_process
from benchmarks.measuring import Row, interleaved_figures
from support.own_relay import API_KEY, KEYS, OwnRelay, relay_process
from upay3food_cdp.protocol.connection import Connection
from upay3food_demo import practice_checkout
from upay3food_domain.web.origins import origin_of

PRESSES, ORDERS = 40, 15
_LARGE = 5000
_PATIENCE_MS = 300_000
_FILL = """(count) => {
    const card = (n) => `<li><a href="/p/${n}"><b>Produto ${n.toString(36)}</b></a><p>Novidade</p></li>`;
    const cards = Array.from({length: count / 4}, (_, n) => card(n)).join("");
    document.body.insertAdjacentHTML("beforeend", `<aside><ul>${cards}</ul></aside>`);
    document.querySelector("h1").insertAdjacentHTML("afterend", "<button id=free>Aplicar cupom</button>");
    // A page that has not changed since the last press would be judged from memory.
    free.onclick = () => (document.querySelector("header span").textContent = window.heard = Date.now());
    return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""
# Each order is of another item, or the relay would take it for a repeat.
_NAME_THE_ITEM = """(n) => {
    document.querySelector(".items b").nextSibling.data = ` Açaí do tipo ${String.fromCharCode(65 + n)}`;
    addEventListener("click", () => (sessionStorage.heard = Date.now()), true);
}"""


def measure() -> Iterator[Row]:
    with contextlib.ExitStack() as running:
        start = running.enter_context
        url = start(in_a_process(_practice_shop))
        home, relays_home = (start(tempfile.TemporaryDirectory()) for _ in range(2))
        relay = start(relay_process(origin_of(url), env=KEYS | {"UPAY3FOOD_HOME": relays_home}))
        threading.Thread(target=relay.process.stderr.read, daemon=True).start()
        guarded, unguarded = start(browser()), start(browser())
        tab, bare = (BareTab(start(Connection.open(address)), new=True) for address in (guarded, unguarded))
        buyer = start(upay3food.guard(guarded, relay_url=relay.url, api_key=API_KEY, home=home))
        yield _free_press("a small checkout", 0, url, tab, bare)
        yield _free_press(f"a {_LARGE:,}-element checkout", _LARGE, url, tab, bare)
        yield from _approved_orders(url, tab, buyer, relay)


def _practice_shop(telling) -> None:
    with practice_checkout() as shop:
        telling.send(shop.checkout_url(pay_with="saved", card="page"))
        threading.Event().wait()


def _open(tab: BareTab, url: str, elements: int) -> None:
    tab.goto(url, timeout=_PATIENCE_MS)
    tab.evaluate(_FILL, elements)


def _free_press(page: str, elements: int, url: str, guarded: BareTab, unguarded: BareTab) -> Row:
    def press(tab: BareTab) -> float:
        tab.evaluate("(nothing) => (window.heard = nothing)", 0)
        started = tab.click("#free")
        taken = time.time() * 1000 - started
        assert tab.evaluate("() => heard", 0), "the press was not free"
        return taken

    for tab in (guarded, unguarded):
        _open(tab, url, elements)
    times = interleaved_figures({"ours": partial(press, guarded), "bare": partial(press, unguarded)}, PRESSES)
    return Row(
        f"What the lock adds to a free press, on {page}", "", times["ours"] - times["bare"], None, "ms", 10
    )


def _approved_orders(url: str, tab: BareTab, buyer, relay: OwnRelay) -> Iterator[Row]:
    times, threads, start_a_thread = [], [], threading.Thread.start
    for count in range(ORDERS + 1):
        _open(tab, url, _LARGE)
        tab.evaluate(_NAME_THE_ITEM, count)
        relay.owner.approve(buyer.request_purchase().purchase_id)
        with mock.patch.object(
            threading.Thread, "start", autospec=True, side_effect=start_a_thread
        ) as starts:
            started = tab.click("#pay")
            assert isinstance(buyer.wait(60), upay3food.Ordered)
        threads.append(starts.call_count)
        times.append(tab.evaluate("() => Number(sessionStorage.heard)", 0) - started)
    work = f"From an approved press to the page's handler, on a {_LARGE:,}-element page"
    yield Row(work, "", statistics.median(times[1:]), None, "ms", 300)
    yield Row(
        f"The threads that one order starts: the most of {len(threads)}", "", max(threads), None, "threads", 4
    )
