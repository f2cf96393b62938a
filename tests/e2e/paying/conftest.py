import pytest
from playwright.sync_api import sync_playwright

from support import tabs
from support.pauses import PLACEHOLDER
from support.quiet_times import shorten_quiet_times
from upay3food_demo import practice_checkout


@pytest.fixture(autouse=True)
def short_waits(monkeypatch):
    shorten_quiet_times(monkeypatch)


@pytest.fixture(scope="module")
def serving_site():
    with practice_checkout() as site:
        yield site


@pytest.fixture
def site(serving_site):
    """The practice shop. Whatever a test does, its processor must never get the placeholder."""
    serving_site.received.clear()
    serving_site.orders.clear()
    yield serving_site
    assert [each for each in serving_site.received if each.card and each.card.digits == PLACEHOLDER] == []


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="module")
def agent(playwright, shared_chromium):
    return playwright.chromium.connect_over_cdp(shared_chromium.cdp_url)


@pytest.fixture
def page(agent):
    page = agent.contexts[0].new_page()
    yield page
    tabs.close(page)
