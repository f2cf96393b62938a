"""What `upay3food guard` adds to loading a page, and the least that Chromium would let it add.

Each contender has its own browser and loads in a new tab. The time is the page's own, from the start of its
navigation to its load event. A bare CDP connection opens the page, except where a row names Playwright.
"""

import contextlib
import tempfile
import threading
from collections.abc import Iterator
from functools import partial

from playwright.sync_api import sync_playwright

import upay3food
from benchmarks.interception import (
    LOAD_TIME,
    SUBRESOURCES,
    BareTab,
    browser,
    continue_unread,
    in_a_process,
    site,
)
from benchmarks.measuring import Row, interleaved_figures
from support.own_relay import API_KEY, KEYS, relay_process
from upay3food_cdp.protocol.connection import Connection

ROUNDS = 20
_PATIENCE_MS = 300_000
_NO_REQUEST = [{"urlPattern": "*/never-requested"}]
_BARE = ("none", "guarded", "pattern", "pattern and events")
_DRIVEN = ("driven", "driven and guarded")


def measure() -> Iterator[Row]:
    with site() as url, contextlib.ExitStack() as running:
        start = running.enter_context
        browsers = {name: start(browser()) for name in (*_BARE, *_DRIVEN)}
        relay = start(
            relay_process(
                url.rstrip("/"), env=KEYS | {"UPAY3FOOD_HOME": start(tempfile.TemporaryDirectory())}
            )
        )
        for name in ("guarded", "driven and guarded"):
            start(in_a_process(_guard, browsers[name], relay.url, start(tempfile.TemporaryDirectory())))
        for name in ("pattern", "pattern and events"):
            start(in_a_process(continue_unread, browsers[name], _NO_REQUEST))
        tabs = {name: BareTab(start(Connection.open(browsers[name])), new=True) for name in _BARE}
        tabs["pattern and events"].call("Network.enable", {"maxTotalBufferSize": 1})
        chromium = start(sync_playwright()).chromium
        tabs |= {name: chromium.connect_over_cdp(browsers[name]).contexts[0].new_page() for name in _DRIVEN}

        def load(tab) -> float:
            tab.goto(url, timeout=_PATIENCE_MS)
            return tab.evaluate(LOAD_TIME, SUBRESOURCES)

        times = interleaved_figures({name: partial(load, tab) for name, tab in tabs.items()}, ROUNDS)

    def row(how: str, ours: str, theirs: str, target: float | None) -> Row:
        work = f"Loading {SUBRESOURCES} subresources {how}"
        return Row(work, "no guard", times[ours], times[theirs], "ms", target)

    yield row("under `guard` with no card, Playwright driving", "driven and guarded", "driven", 1.3)
    yield row("under `guard` with no card", "guarded", "none", 1.3)
    yield row("with interception on, and no request paused", "pattern", "none", None)
    yield row("with that and Chromium's network events", "pattern and events", "none", None)


def _guard(telling, address: str, relay_url: str, home: str) -> None:
    with upay3food.guard(address, relay_url=relay_url, api_key=API_KEY, home=home):
        telling.send(None)
        threading.Event().wait()
