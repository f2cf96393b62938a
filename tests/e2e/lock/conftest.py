"""One launched browser and one relay for all the tests of a file, and a shop and a guard for each."""

import itertools
import uuid
from datetime import UTC, datetime

import pytest
from playwright.sync_api import sync_playwright

from support import tabs
from support.chromium import chromium_path
from support.locked_shop import LockedShop
from support.own_relay import own_relay
from support.small_shops import small_shops
from upay3food.sentences.failures import console_line
from upay3food_cdp.launch.launched_browser import LaunchedBrowser
from upay3food_domain import Payment
from upay3food_domain.checkout.machine import watching
from upay3food_domain.testing import InMemoryLedger
from upay3food_files.platforms import BUILTIN_PLATFORMS
from upay3food_html import capture_script, parse_capture
from upay3food_runtime.guard import Guard

NAMES = (f"shop{number}" for number in itertools.count())


@pytest.fixture(scope="module")
def browser():
    reading = {"capture_script": capture_script(), "parse_capture": parse_capture}
    quiet = [
        "--disable-gpu",
        "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI",
    ]
    options = {"headless": True, "loopback_only": True, "cdp_port": 0, "browser_args": quiet}
    with LaunchedBrowser.start(None, executable=chromium_path(), **options, **reading) as launched:
        yield launched


@pytest.fixture(scope="module")
def agent(browser):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(browser.cdp_url)


@pytest.fixture(scope="module")
def shops():
    with small_shops() as running:
        yield running


@pytest.fixture(scope="module")
def relay(tmp_path_factory):
    with own_relay(tmp_path_factory.mktemp("relay")) as running:
        yield running


@pytest.fixture
def shop(browser, agent, shops, relay, monkeypatch):
    """The browser is unguarded until `shop.lock()`. The guards of one test share a ledger."""
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.05)
    for outcome in watching.QUIET_SECONDS:
        monkeypatch.setitem(watching.QUIET_SECONDS, outcome, 0.5)
    ledger, guards = InMemoryLedger(), []

    def start(**options):
        for earlier in guards:
            earlier.finish(grace=0)
        owners = {} if "approval" in options else {"approver": relay.agent, "relay": relay.agent}
        payment = Payment(
            None,
            ledger=ledger,
            key_secret=b"test secret",
            clock=lambda: datetime.now(UTC),
            new_id=lambda: uuid.uuid4().hex,
            platforms=tuple(BUILTIN_PLATFORMS.values()),
            explain=console_line,
            **owners,
            **options,
        )
        guards.append(Guard(payment))
        browser.interceptor.hand_over(guards[-1])
        return guards[-1]

    page = agent.contexts[0].new_page()
    page.set_default_timeout(30_000)
    yield LockedShop(shops, next(NAMES), page, relay.owner, start)
    for tab in agent.contexts[0].pages[1:]:
        tabs.close(tab)
    for guard in guards:
        guard.finish(grace=0)
    browser.interceptor.hand_over(None)
