"""A placeholder is not delivered however a page has kept it: in four boxes, or since an earlier run."""

import pytest

import upay3food
from support.card_requests import CARD
from support.chromium import chromium_path
from support.launching import Site, agent_at
from support.own_relay import API_KEY, own_relay

FOUR_BOXES = (
    """document.body.innerHTML = `<form>${[1, 2, 3, 4].map((n) => `<input name=cc${n}>`).join("")}`"""
)
SEND_THE_FORM = "new URLSearchParams(new FormData(document.forms[0]))"
ANOTHER_NUMBER = "4111111111111111"


@pytest.fixture
def shop():
    with Site() as shop:
        yield shop


def post(agent, body):
    return agent.run(f"fetch('/card', {{method: 'POST', body: {body}}}).then(r => r.status, () => 'failed')")


def test_a_placeholder_typed_into_four_boxes_is_not_delivered(shared_chromium, page, shop, tmp_path):
    def send(number):
        for box in range(4):
            page.fill(f"[name=cc{box + 1}]", number[4 * box : 4 * box + 4])
        return page.evaluate(
            f"fetch('/card', {{method: 'POST', body: {SEND_THE_FORM}}}).then(r => r.status, () => 'failed')"
        )

    with own_relay(tmp_path) as relay:
        granted = relay.authorize(merchant=shop.url)
        with upay3food.pay(shared_chromium.cdp_url, authorization=granted, api_key=API_KEY) as payment:
            page.goto(shop.url)
            page.evaluate(FOUR_BOXES)
            assert send(granted["placeholder"]["number"]) == "failed"
            assert (payment.wait(60).reason, shop.has_seen("cc1")) == ("unsupported_encoding", False)
    assert (send(granted["placeholder"]["number"]), shop.has_seen("cc1")) == (200, True)


def test_a_placeholder_that_a_kept_profile_stored_is_not_delivered_in_a_later_run(shop, tmp_path):
    options = {"headless": True, "loopback_only": True, "keep_profile": True, "executable": chromium_path()}

    def store(browser, **numbers):
        """Stores these, sends each number that was stored earlier, and gives what became of it."""
        with agent_at(browser.cdp_url) as agent:
            agent.visit(shop.url)
            agent.run(f"Object.assign(localStorage, {numbers}); 0")
            earlier = [name for name in agent.run("Object.keys(localStorage)") if name not in numbers]
            return {name: post(agent, f"localStorage.{name}") for name in earlier}

    with own_relay(tmp_path / "first") as relay:
        granted = relay.authorize(merchant=shop.url)
        with upay3food.launch(**options) as browser, browser.pay(authorization=granted, api_key=API_KEY):
            store(browser, authorized=granted["placeholder"]["number"], control=ANOTHER_NUMBER)
        with upay3food.launch(relay_url=relay.url, api_key=API_KEY, **options) as browser:
            assert store(browser, relays=browser.placeholder.number) == {
                "authorized": "failed",
                "control": 200,
            }
    all_failed = {"authorized": "failed", "relays": "failed", "control": 200}
    with (
        own_relay(tmp_path / "second", card=CARD | {"number": "4242424242424242"}) as relay,
        upay3food.launch(**options) as browser,
    ):
        assert store(browser) == all_failed, "before any block"
        with browser.pay(authorization=relay.authorize(merchant=shop.url), api_key=API_KEY):
            assert store(browser) == all_failed
    assert [request for request in shop.received if "/card" in request] == [f"/card {ANOTHER_NUMBER}"] * 3
