"""What the order gate adds to a guarded page load, and how long it holds an approved order.

Both loads are guarded by a `Payment` with a total check, in a process of its own; one also gates orders. The
hold is the page's own time for an order's `fetch`, less that of the same `fetch` in an unguarded browser. Its
guard is a new `OrderGate` each round, on SQLite, and the checkout has 5,000 elements.
"""

import contextlib
import tempfile
import threading
import uuid
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import partial

from upay3food_domain.paying.order_gate import OrderGate
from upay3food_domain.paying.payments_in_turn import PaymentsInTurn

from benchmarks.interception import LOAD_TIME, SUBRESOURCES, BareTab, browser, in_a_process, site
from benchmarks.measuring import Row, interleaved_figures
from support.pauses import ScriptedRelay, payment_through
from support.ways_to_order import SUMMARY, counting_shop
from upay3food_cdp import Interceptor
from upay3food_cdp.connection import Connection
from upay3food_domain import Approval, Money
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS
from upay3food_html import capture_script, parse_capture
from upay3food_storage_sql import Database, SqlLedger

LOADS, ORDERS = 40, 15
_APPROVAL = Approval(max_total=Money(5000))
_READING = {"capture_script": capture_script(), "parse_capture": parse_capture}
_FILL = """(count) => {
    const card = (n) => `<li><a href="/p/${n}"><b>Produto ${n.toString(36)}</b></a><p>Novidade</p></li>`;
    const cards = Array.from({length: count / 4}, (_, n) => card(n)).join("");
    document.body.innerHTML += `<button>Fazer pedido</button><aside><ul>${cards}</ul></aside>`;
    return new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)));
}"""
_ORDER = """async () => {
    document.querySelector("button").click();
    const start = performance.now();
    if (await post("/order") !== 200) throw new Error("the order did not go");
    return performance.now() - start;
}"""


def measure() -> Iterator[Row]:
    yield _page_load()
    yield _hold()


def _page_load() -> Row:
    with site() as url, contextlib.ExitStack() as running:
        tabs = {}
        for gated in (True, False):
            address = running.enter_context(browser())
            running.enter_context(in_a_process(_guard, address, gated))
            tabs[str(gated)] = BareTab(running.enter_context(Connection.open(address)), new=True)

        def load(tab: BareTab) -> float:
            tab.goto(url, timeout=300_000)
            return tab.evaluate(LOAD_TIME, SUBRESOURCES)

        times = interleaved_figures({name: partial(load, tab) for name, tab in tabs.items()}, LOADS)
    work = f"Loading {SUBRESOURCES} subresources, with the order gate"
    return Row(work, "guarded without it", times["True"], times["False"], "ms", 1.05)


def _guard(telling, address: str, gated: bool) -> None:
    platforms = BUILTIN_PLATFORMS.values() if gated else None
    payment = payment_through(ScriptedRelay(), approval=_APPROVAL, platforms=platforms)
    Interceptor.attach(address, payment, **_READING)
    telling.send(None)
    threading.Event().wait()


def _hold() -> Row:
    with contextlib.ExitStack() as running:
        start, gates = running.enter_context, PaymentsInTurn()
        shop, guarded, unguarded = start(counting_shop()), start(browser()), start(browser())
        ledger = SqlLedger(start(Database(f"sqlite:///{start(tempfile.TemporaryDirectory())}/ledger.db")))
        start(Interceptor.attach(guarded, gates, **_READING))
        tabs = [BareTab(start(Connection.open(address)), new=True) for address in (guarded, unguarded)]

        def order(tab: BareTab) -> float:
            tab.goto(shop.url("", summary=SUMMARY), timeout=60_000)
            tab.evaluate(_FILL, 5000)
            return tab.evaluate(_ORDER, 0)

        def order_through_a_gate() -> float:
            ports = {"clock": lambda: datetime.now(UTC), "new_id": lambda: uuid.uuid4().hex}
            gate = OrderGate(_APPROVAL, ledger=ledger, key_secret=b"s", purchase=uuid.uuid4().hex, **ports)
            gates.begin(gate)
            taken = order(tabs[0])
            gate.finish(grace=0)
            assert gate.order_sent == "yes"
            return taken

        times = interleaved_figures({"held": order_through_a_gate, "free": partial(order, tabs[1])}, ORDERS)
    return Row(
        "An approved order's hold, on a 5,000-element page",
        "",
        times["held"] - times["free"],
        None,
        "ms",
        250,
    )
