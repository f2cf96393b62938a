"""`upay3food.pay` and `upay3food.launch`, with Playwright as the agent."""

import json
import subprocess
import sys

import pytest

import upay3food
from support.card_requests import CARD
from support.chromium import chromium_path
from support.own_relay import API_KEY, own_relay
from support.pauses import brief
from support.pay_command import pay_on
from support.requirements import REPOSITORY
from upay3food_domain.errors import BrowserError

POST = "number => fetch('/card', {method: 'POST', body: number}).then(r => r.status, () => 'failed')"


@pytest.fixture
def relay(tmp_path, site):
    with own_relay(tmp_path / "relay", site.processor_origin) as relay:
        yield relay


def cards_received(site):
    return [each.card.digits for each in site.received if each.card]


def test_one_launched_browser_serves_payments_in_turn_and_keeps_the_old_placeholder_in(
    playwright, relay, site
):
    first, second = (relay.authorize(merchant=site.shop_origin) for _ in range(2))
    with upay3food.launch(headless=True, loopback_only=True, executable=chromium_path()) as browser:
        page = playwright.chromium.connect_over_cdp(browser.cdp_url).contexts[0].new_page()

        (elsewhere := page.context.new_page()).goto(f"{site.origin_of('acai-do-porto')}/about")

        def pay_with(granted):
            return pay_on(page, site.checkout_url(), granted["placeholder"]["number"])

        def send(number):
            return elsewhere.evaluate(POST, number)

        with browser.pay(authorization=first, api_key=API_KEY) as payment:
            assert pay_with(first) == "paid"
            assert isinstance(payment.wait(), upay3food.CardRelayed)
        old = first["placeholder"]["number"]
        assert (send(old), send("4111111111111111")) == ("failed", 404)
        with browser.guard(max_total="50"):
            assert send(old) == "failed"
        with browser.pay(authorization=second, api_key=API_KEY, expect_total="32,98") as later:
            assert (later.card_sent, send(old), later.wait().reason) == ("no", "failed", "detached")
            assert (pay_with(second), later.wait().check.page_total) == ("paid", site.total)
    assert cards_received(site) == [CARD["number"]] * 2


def test_waiting_ends_with_a_timeout_or_with_the_browser(chromium, relay, site):
    with upay3food.pay(chromium.cdp_url, authorization=relay.authorize(), api_key=API_KEY) as payment:
        with pytest.raises(TimeoutError, match="card sent: no"):
            payment.wait(timeout=0)
        chromium.kill()
        with pytest.raises(BrowserError, match="the browser has gone"):
            payment.wait()


def test_the_example_agent_pays(relay, site, tmp_path, monkeypatch):
    monkeypatch.setenv("UPAY3FOOD_RELAY_API_KEY", API_KEY)
    monkeypatch.setenv("CHROME_PATH", chromium_path())
    (file := tmp_path / "authorization.json").write_text(
        json.dumps(relay.authorize(merchant=site.shop_origin))
    )
    example = [sys.executable, REPOSITORY / "examples" / "playwright_agent.py", site.checkout_url(), file]
    outcome, *_ = subprocess.run(example, stdout=subprocess.PIPE, check=True).stdout.splitlines()
    assert brief(json.loads(outcome)) == ("relayed", 200, "yes")
    assert cards_received(site) == [CARD["number"]]
