"""The main path: a card typed into a cross-site frame goes through the relay and is answered."""

import hashlib

from support.guarding import CARD, PLACEHOLDER
from support.practice_shop import open_checkout, payment_state, type_card


def pay(page, site):
    open_checkout(page, site.checkout_url())
    type_card(page, PLACEHOLDER)
    page.click("#pay")
    return payment_state(page)


def test_without_the_interceptor_the_processor_gets_the_placeholder(page, site):
    assert pay(page, site) == "paid"
    assert [entry.card.number for entry in site.received] == [PLACEHOLDER]


def test_the_page_gets_the_processors_answer_and_the_processor_only_the_card(page, site, guard):
    with guard() as guarded:
        assert pay(page, site) == "paid"

    assert page.get_attribute("#status", "data-token") == "tok_practice_1"
    assert CARD[-4:] in page.inner_text("#status")
    assert [entry.card.number for entry in site.received] == [CARD]
    assert [(outcome["event"], outcome["status"]) for outcome in guarded.outcomes()] == [("relayed", 200)]


def test_the_relay_gets_the_wire_body_and_none_of_the_browsers_own_headers(
    page, context, site, guard, relay, injection_ref
):
    context.add_cookies([{"name": "session", "value": "private", "url": site.processor_origin}])
    with guard():
        pay(page, site)

    (call,) = relay.calls
    url, body = f"{site.processor_origin}/sessions", call.body["request"]["body"]
    assert f'"number":"{PLACEHOLDER}"' in body
    assert '"name":"João da Silva"' in body
    assert call.path == "/v1/transactions/txn_1/payment/relay"
    assert call.body == {
        "injectionRef": injection_ref,
        "profileId": "shopify-card-vault",
        "pageOrigin": site.shop_origin,
        "request": {
            "method": "POST",
            "url": url,
            "headers": {
                "accept": "application/json",
                "content-type": "application/json",
                "shopify-identification-signature": "practice-signature",
            },
            "body": body,
        },
        "idempotencyKey": hashlib.sha256(f"POST\0{url}\0{body}".encode()).hexdigest(),
    }
