"""What each processor's own requests need of a profile, and the checkouts that none can serve."""

import json
from dataclasses import replace

import pytest

from support.card_requests import CARD, MERCHANT, NUMBER, TOKENIZE
from support.vault import TOKEN, VaultRig
from upay3food_domain.cards.wire import Refused
from upay3food_domain.money import Money
from upay3food_domain.vault.dry_run import would_refuse
from upay3food_files.profiles import BUILTIN_PROFILES

INVALID, TOO_MUCH = Refused("card_fields_invalid"), Refused("total_changed")


def authorized(profile_id, **terms):
    rig = VaultRig()
    rig.authorize(profile_id, **terms)
    return rig, rig.request(account=terms.get("account", "loja"))


@pytest.mark.parametrize(
    ("path", "more", "answer"),
    [
        ("confirmation_tokens", "", TOKEN),
        ("setup_intents/seti_1/confirm", "", TOKEN),
        ("payment_intents/pi_1/confirm", "", TOKEN),
        ("payment_pages/cs_1/confirm", "&expected_amount=5000", TOKEN),
        ("payment_pages/cs_1/confirm", "&expected_amount=5001", TOO_MUCH),
        ("payment_pages/cs_1/confirm?expected_amount=5000", "&expected_amount=1", TOO_MUCH),
        ("payment_pages/cs_1/confirm", "&expected_amount=-1", INVALID),
        ("payment_pages/cs_1/confirm", "", INVALID),
    ],
)
def test_stripes_newer_requests_are_relayed_within_the_maximum(path, more, answer):
    rig, request = authorized("stripe")
    body = request.body.replace("card%5B", "payment_method_data[card]%5B") + more
    assert rig.send(replace(request, url=f"https://api.stripe.com/v1/{path}", body=body)) == answer
    assert [NUMBER in got.body and "=737&" in got.body for got in rig.received] == [True] * (answer == TOKEN)


@pytest.mark.parametrize(
    ("other", "answer"),
    [
        ({"value": 1702, "fields": {"dueDate": "12/21"}}, TOKEN),
        ({"value": 1703}, TOO_MUCH),
        ({"value": 1, "currencyCode": "USD"}, TOO_MUCH),
        ({"value": 0.5}, INVALID),
        ({"value": 1, "fields": {"cardNumber": "4242424242424242"}}, INVALID),
    ],
)
def test_of_several_payments_only_the_cards_is_filled_and_all_count_towards_the_maximum(other, answer):
    rig, request = authorized("vtex")
    assert rig.send(replace(request, body=json.dumps([other, *json.loads(request.body)]))) == answer
    if answer == TOKEN:
        untouched, card = json.loads(rig.received[0].body)
        assert untouched == other
        assert list(card["fields"].values())[:3] == [NUMBER, f"11/{CARD['year'] % 100}", "737"]


def test_an_amount_is_checked_only_against_a_maximum():
    rig, request = authorized("vtex", max_total=None)
    assert would_refuse(BUILTIN_PROFILES["vtex"], request, max_total=Money(3297)).reason == "total_changed"
    assert rig.send(request) == TOKEN


@pytest.mark.parametrize(
    ("host", "answer"),
    [
        ("loja.vtexpayments.com.br", TOKEN),
        ("outra.vtexpayments.com.br", Refused("merchant_mismatch")),
        ("a.loja.vtexpayments.com.br", Refused("destination_not_allowed")),
        ("vtexpayments.com.br", Refused("destination_not_allowed")),
        ("loja.vtexpayments.com.br.example", Refused("destination_not_allowed")),
        ("loja-vtexpayments.com.br", Refused("destination_not_allowed")),
    ],
)
def test_a_shops_own_host_is_one_label_and_names_the_account(host, answer):
    rig, request = authorized("vtex", account="loja")
    assert rig.send(replace(request, url=f"https://{host}/split/77/payments")) == answer


@pytest.mark.parametrize(
    "query",
    [
        "mutation TokenizeCreditCard($input: X!) { updateCustomer(input: $input) { id } }",
        TOKENIZE[:-1] + " other(input: $input) { id } }",
        TOKENIZE.replace("last4", "alias: expirationYear"),
        "",
    ],
)
def test_braintree_gets_the_card_only_to_tokenize_it(query):
    rig, request = authorized("braintree")
    assert rig.send(replace(request, body=request.body.replace(TOKENIZE, query))) == INVALID
    assert rig.send(request) == TOKEN


def test_a_checkout_that_needs_the_number_twice_is_refused_by_name():
    rig, request = authorized("recurly")
    preflight = replace(request, url="https://api.recurly.com/js/v1/risk/authentications")
    assert (rig.send(preflight), rig.received) == (Refused("needs_number_twice"), [])
    assert rig.send(request) == TOKEN


@pytest.mark.parametrize(
    ("path", "body", "reason"),
    [
        ("/?wc-ajax=checkout", "vindi_cc_number={}", "needs_cookies"),
        ("/pagar", "asaas_cc_number={}&asaas_cc_security_code=123", "needs_cookies"),
        ("/v1/tokens", "card[number]={}&woocommerce-process-checkout-nonce=1", "needs_cookies"),
        ("/search", "q={}", "destination_not_allowed"),
    ],
)
def test_a_card_posted_to_the_shop_is_refused_by_name(path, body, reason):
    rig = VaultRig(profiles=[BUILTIN_PROFILES["stripe"].also_at(MERCHANT)])
    rig.authorize("stripe")
    request = replace(rig.request(), url=MERCHANT + path, body=body.format(rig.placeholder))
    assert (rig.send(request), rig.received) == (Refused(reason), [])
    assert would_refuse(None, request).reason == reason
    assert rig.send() == TOKEN
