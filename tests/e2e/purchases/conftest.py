"""One browser, one practice shop and one Playwright for the tests of a file."""

import contextlib

import pytest
from playwright.sync_api import sync_playwright

from support.own_relay import API_KEY, own_relay
from support.quiet_times import shorten_quiet_times
from upay3food_demo import practice_checkout


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    shorten_quiet_times(monkeypatch)
    # These pages do not retry by themselves, so a detach need not wait for one.
    monkeypatch.setattr("upay3food_cdp.interception.interceptor._QUIET_SECONDS", 0)


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def agent(playwright, shared_chromium):
    return playwright.chromium.connect_over_cdp(shared_chromium.cdp_url)


@pytest.fixture
def page(agent):
    with contextlib.closing(agent.new_context()) as context:
        context.set_default_timeout(60_000)
        yield context.new_page()


@pytest.fixture(scope="module")
def running_site():
    with practice_checkout() as site:
        yield site


@pytest.fixture
def site(running_site):
    running_site.orders.clear()
    running_site.received.clear()
    return running_site


@pytest.fixture
def relay(tmp_path, site, monkeypatch):
    monkeypatch.setenv("UPAY3FOOD_RELAY_API_KEY", API_KEY)
    with own_relay(tmp_path, site.processor_origin) as relay:
        yield relay
