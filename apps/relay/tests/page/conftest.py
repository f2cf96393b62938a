"""A relay whose clock a test can move, a service that takes its notifications, and her phone."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from dependency_injector import providers
from playwright.sync_api import expect, sync_playwright

from support.own_relay import own_relay, scripted_processor
from support.owner_page import log_in, phone
from upay3food_relay.container import RelayContainer


class MovedClock:
    ahead = timedelta(0)

    def __call__(self):
        return datetime.now(UTC) + self.ahead


@pytest.fixture(scope="module")
def browser(shared_chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(shared_chromium.cdp_url)


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr("upay3food_relay.running._SWEEP_EVERY", timedelta(seconds=0.5))
    with RelayContainer.clock.override(providers.Object(clock := MovedClock())):
        yield clock


@pytest.fixture
def processor():
    with scripted_processor() as processor:
        yield processor


@pytest.fixture
def service():
    """`told()` is each notification's title and first line."""
    with scripted_processor() as service:
        service.address = service.origin.replace("http", "json")
        pushed = lambda: map(json.loads, list(service.received))  # noqa: E731
        service.told = lambda: [(each["title"], each["message"].splitlines()[0]) for each in pushed()]
        yield service


@pytest.fixture
def relay(tmp_path, processor, clock):
    with own_relay(tmp_path, processor.origin) as relay:
        yield relay


@pytest.fixture
def tab(browser, relay):
    with phone(browser, relay.url) as tab:
        log_in(tab)
        expect(tab.get_by_text("Nothing is waiting")).to_be_visible()
        yield tab
