"""One browser, driven by Playwright as an agent would, for the tests of each file."""

import contextlib
import uuid

import pytest
from playwright.sync_api import sync_playwright

from support.chromium import running_chromium
from support.guarding import CARD, PLACEHOLDER, guarding
from support.stage import running_stage
from support.wire_relay import forwarded, wire_relay
from upay3food_demo.checkout.site import practice_checkout
from upay3food_storage_sql import Database, SqlLedger


@pytest.fixture(autouse=True)
def prompt_detach(monkeypatch):
    """These pages do not retry by themselves, so a detach need not wait for one."""
    monkeypatch.setattr("upay3food_cdp.interception.interceptor._QUIET_SECONDS", 0)


@pytest.fixture(scope="module")
def stage():
    with running_stage() as running:
        yield running


@pytest.fixture(scope="module")
def running_site():
    with practice_checkout() as running:
        yield running


@pytest.fixture
def site(running_site):
    running_site.received.clear()
    return running_site


@pytest.fixture(scope="module")
def browser(tmp_path_factory, stage):
    flags = ["--ignore-certificate-errors", "--disable-popup-blocking"]
    captchas = [f"{host} 127.0.0.1:{stage.port}" for host in ("*.hcaptcha.com", "www.google.com")]
    with running_chromium(tmp_path_factory.mktemp("profile"), *flags, mappings=captchas) as running:
        yield running


@pytest.fixture(scope="module")
def agent(browser):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(browser.cdp_url)


@pytest.fixture
def context(agent):
    with contextlib.closing(agent.new_context()) as fresh:
        fresh.set_default_timeout(60_000)
        yield fresh


@pytest.fixture
def page(context, stage):
    """A blank page of the shop's, loaded before anything is attached."""
    opened = context.new_page()
    opened.goto(stage.url())
    return opened


@pytest.fixture
def relay():
    with wire_relay(forwarded(PLACEHOLDER, CARD)) as running:
        yield running


@pytest.fixture(scope="module")
def database_file(tmp_path_factory):
    return tmp_path_factory.mktemp("ledger") / "ledger.db"


@pytest.fixture
def injection_ref():
    return f"inj_{uuid.uuid4().hex[:8]}"


@pytest.fixture
def guard(browser, relay, database_file, injection_ref):
    """`with guard(**options)` attaches. Each use opens the ledger anew, as a restart would."""

    @contextlib.contextmanager
    def attach(relay_url=relay.url, **options):
        with (
            Database(f"sqlite:///{database_file}") as database,
            guarding(browser.cdp_url, relay_url, SqlLedger(database), injection_ref, **options) as guarded,
        ):
            yield guarded

    return attach
