"""One browser and one interceptor for all the tests of a file, and a gate for each approval."""

import contextlib
import uuid
from datetime import UTC, datetime

import pytest
from playwright.sync_api import sync_playwright
from upay3food_domain.paying.core import watching
from upay3food_domain.paying.order_gate import OrderGate

from support.chromium import running_chromium
from upay3food.sentences.orders import console_line
from upay3food_cdp import Interceptor
from upay3food_domain import Approval, Money
from upay3food_domain.testing import InMemoryLedger
from upay3food_html import capture_script, parse_capture


class Switch:
    """Stands for the gate in force. With none, the browser is unguarded."""

    reads_pages = gates_orders = True
    gate = None

    def holds(self, request):
        return self.gate is not None and self.gate.holds(request)

    def settle(self, pause):
        self.gate.settle(pause)

    def close(self):
        pass

    browser_lost = close


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with running_chromium(tmp_path_factory.mktemp("profile")) as running:
        yield running


@pytest.fixture(scope="module")
def switch(browser):
    reading = {"capture_script": capture_script(), "parse_capture": parse_capture, "page_timeout": 45}
    with Interceptor.attach(browser.cdp_url, switch := Switch(), **reading):
        yield switch


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def agent(playwright, browser):
    return playwright.chromium.connect_over_cdp(browser.cdp_url)


@pytest.fixture
def page(agent):
    with contextlib.closing(agent.new_context()) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


@pytest.fixture
def approve(switch, monkeypatch):
    """`approve(limit)` puts a new gate in force. The gates of one test share a ledger, as restarts do."""
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.1)
    ledger = InMemoryLedger()

    def put_in_force(limit, *, make=OrderGate, min_proof="itemised", merchant=None, **options):
        if switch.gate:
            switch.gate.finish(grace=0)
        limit = Money.parse(limit) if isinstance(limit, str) else limit
        switch.gate = make(
            approval=Approval(max_total=limit, min_proof=min_proof, merchant=merchant),
            ledger=ledger,
            key_secret=b"test secret",
            clock=lambda: datetime.now(UTC),
            new_id=lambda: uuid.uuid4().hex,
            explain=console_line,
            **options,
        )
        return switch.gate

    yield put_in_force
    if switch.gate:
        switch.gate.finish(grace=0)
    switch.gate = None
