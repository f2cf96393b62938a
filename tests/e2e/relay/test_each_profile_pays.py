"""The whole way: an agent in Chromium, `pay`, our relay in its own process, and the practice processor."""

import psutil
import pytest
from playwright.sync_api import sync_playwright

import upay3food
from support.card_requests import CARD, NUMBER
from support.own_relay import API_KEY, KEYS, OWNER_KEY, relay_process
from support.practice_shop import open_checkout, payment_state, type_card
from upay3food_demo.checkout.site import practice_checkout
from upay3food_domain.cards.number_forms import holds_number

SPACED = " ".join(NUMBER[at : at + 4] for at in range(0, 16, 4))
YEAR = CARD["year"]
FORMS = {
    "shopify-card-vault": ("practice-shop", [SPACED, 11, YEAR, "737"]),
    "stripe": ("pk_test_practice", [SPACED, "11", str(YEAR % 100), "737"]),
    "mercado-pago": ("TEST-practice", [NUMBER, 11, YEAR, "737"]),
    "pagarme": ("pk_test_practice", [NUMBER, 11, YEAR % 100, "737"]),
}


@pytest.fixture(scope="module")
def browser(shared_chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(shared_chromium.cdp_url).contexts[0]


@pytest.fixture(scope="module")
def site():
    with practice_checkout() as site:
        yield site


@pytest.fixture(scope="module")
def relay(site, tmp_path_factory):
    home = tmp_path_factory.mktemp("owner")
    env = {**KEYS, "UPAY3FOOD_HOME": str(home), "UPAY3FOOD_DATABASE_URL": ""}
    with relay_process(site.processor_origin, env=env) as relay:
        relay.home = home
        yield relay
        relay.process.terminate()
        assert not holds_number(relay.process.stdout.read() + relay.process.stderr.read(), NUMBER)


@pytest.mark.parametrize("profile_id", FORMS)
def test_the_processor_gets_the_real_card_once_and_nothing_else_ever_holds_it(
    profile_id, browser, shared_chromium, site, relay, home
):
    account, expected = FORMS[profile_id]
    site.received.clear()
    granted = relay.authorize(profile_id, merchant=site.shop_origin, max_total=site.total, account=account)
    number, month, year, cvc = granted["placeholder"].values()
    spaced = " ".join(number[at : at + 4] for at in range(0, 16, 4))
    with (
        upay3food.pay(shared_chromium.cdp_url, authorization=granted, api_key=API_KEY) as payment,
        browser.new_page() as page,
    ):
        open_checkout(page, site.checkout_url(profile=profile_id))
        type_card(page, spaced, f"{month}/{year[2:]}", cvc)
        page.click("#pay")
        assert payment_state(page) == "paid", payment.wait()
        seen = [frame.content() for frame in page.frames]
        assert NUMBER[-4:] in page.inner_text("#status")
    seen += [*psutil.Process(relay.process.pid).cmdline(), str(relay.owner.list())]
    files = [file.read_bytes() for file in (*home.rglob("*"), *relay.home.rglob("*")) if file.is_file()]
    log = ""
    while f"{granted['injection_ref']} relayed" not in log:
        log += relay.process.stderr.readline() or pytest.fail("the relay's log has ended")

    [request] = [request for request in site.received if request.method == "POST"]
    assert [request.card.number, request.card.month, request.card.year, request.card.cvc] == expected
    assert holds_number(request.body, NUMBER)
    assert not any(holds_number(place, NUMBER) for place in [*seen, *files, log])

    kept = b"".join(files) + log.encode()
    assert any(granted["transaction_id"].encode() in file for file in files)
    assert not holds_number(kept, number)
    assert not any(secret.encode() in kept for secret in (API_KEY, OWNER_KEY, account))
