import httpx
import pytest
from playwright.sync_api import sync_playwright

from support.practice_shop import open_checkout, payment_state, type_card
from upay3food_demo.checkout.site import practice_checkout

SPACED, DIGITS = "4242 4242 4242 4242", "4242424242424242"


@pytest.fixture(scope="module")
def site():
    with practice_checkout() as running:
        yield running


@pytest.fixture(scope="module")
def page(shared_chromium):
    with sync_playwright() as playwright:
        yield playwright.chromium.connect_over_cdp(shared_chromium.cdp_url).new_page()


@pytest.mark.parametrize(
    ("variant", "path", "fields"),
    [
        ({}, "/sessions", (SPACED, 3, 2031, "987")),
        ({"profile": "stripe"}, "/v1/tokens", (SPACED, "03", "31", "987")),
        ({"profile": "mercado-pago"}, "/v1/card_tokens", (DIGITS, 3, 2031, "987")),
        ({"profile": "pagarme"}, "/core/v5/tokens", (DIGITS, 3, 31, "987")),
        ({"card": "sync"}, "/sessions", (SPACED, 3, 2031, "987")),
        ({"card": "form"}, "/v1/tokens", (SPACED, "03", "31", "987")),
    ],
)
def test_each_form_sends_the_card_in_its_processors_shape(variant, path, fields, site, page):
    site.received.clear()
    open_checkout(page, site.checkout_url(**variant))
    type_card(page, SPACED, "03/31", "987")
    page.click("#pay")

    assert payment_state(page) == "paid"
    (entry,) = site.received
    assert entry.path == path
    assert (entry.card.number, entry.card.month, entry.card.year, entry.card.cvc) == fields
    assert "4242" not in repr(entry) + repr(entry.card).partition(" at ")[0]


@pytest.mark.parametrize("body", [b"", b"[1]", b"\xff", b'{"credit_card": 7}'])
def test_the_processor_logs_and_refuses_what_holds_no_card(body, site):
    answer = httpx.post(f"{site.processor_origin}/sessions", content=body, trust_env=False)

    assert answer.status_code == 422
    assert (site.received[-1].body, site.received[-1].card) == (body, None)


def test_an_unknown_variant_is_refused(site):
    with pytest.raises(ValueError, match="late_fees"):
        site.checkout_url(late_fees=True)
