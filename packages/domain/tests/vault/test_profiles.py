from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

from support.vault import TOKEN, VaultRig, profile_from
from upay3food_domain.cards.profiles import profile_for
from upay3food_domain.cards.wire import Refused
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.origins import origin_of
from upay3food_files.profiles import BUILTIN_PROFILES

STRIPE = BUILTIN_PROFILES["stripe"]
OWN = {
    "id": "own",
    "origins": ["https://pay.example"],
    "paths": ["/tokens"],
    "encoding": "json",
    "cards": [{"number": "n", "month": "m", "year": "y", "cvc": "c"}],
}


@pytest.mark.parametrize(
    ("url", "profile_id"),
    [
        ("https://checkout.pci.shopifyinc.com/sessions", "shopify-card-vault"),
        ("https://deposit.us.shopifycs.com/sessions", "shopify-card-vault"),
        ("https://elb.deposit.shopifycs.com/sessions", "shopify-card-vault"),
        ("https://payments.braintree-api.com/graphql", "braintree"),
        ("https://api.eu.recurly.com/js/v1/token", "recurly"),
        ("https://api.checkout.com/tokens", "checkout-com"),
        ("https://api2.authorize.net/xml/v1/request.api", "authorize-net"),
        ("https://loja.vtexpayments.com.br/api/pub/transactions/A1/payments", "vtex"),
        ("https://API.stripe.com:443/v1/payment_methods", "stripe"),
        ("https://api.stripe.com/v1/payment_intents/pi_3Ab/confirm", "stripe"),
        ("https://api.mercadopago.com/v1/card_tokens?public_key=a&referer=https://b/@c", "mercado-pago"),
        ("https://api.pagar.me/core/v5/tokens?appId=a", "pagarme"),
    ],
)
def test_each_processor_is_known_by_its_address(url, profile_id):
    assert profile_for(url, BUILTIN_PROFILES.values()).id == profile_id


@pytest.mark.parametrize(
    "url",
    [
        "https://api.stripe.com.evil.example/v1/tokens",
        "https://evilapi.stripe.com/v1/tokens",
        "https://a.api.stripe.com/v1/tokens",
        "https://api.stripe.com./v1/tokens",
        "https://api.stripe.com@evil.example/v1/tokens",
        "https://user@api.stripe.com/v1/tokens",
        "https://api.stripe.com\\@evil.example/v1/tokens",
        "https://evil.example#@api.stripe.com/v1/tokens",
        "https://evil.example/https://api.stripe.com/v1/tokens",
        "https://api.stripe.com:8443/v1/tokens",
        "https://api.stripe.com:99999/v1/tokens",
        "http://api.stripe.com/v1/tokens",
        "http://api.stripe.com:443/v1/tokens",
        "https://api.ſtripe.com/v1/tokens",
        "https://api.stri\tpe.com/v1/tokens",
        "https://api.stripe.com/v1/tokens/../customers",
        "https://api.stripe.com/v1/tokens/",
        "https://api.stripe.com/v1/tokens\n",
        "https://api.stripe.com/v1/tokens?a=b c",
        "https://api.stripe.com/v1/Tokens",
        "https://api.stripe.com/v1/payment_intents/../confirm",
        "https://api.stripe.com/v1/payment_intents/a%2Fb/confirm",
        "https://api.stripe.com/v1/payment_intents/a/b/confirm",
        "https://api.pagar.me/core/v5/tokens",
    ],
)
def test_a_look_alike_destination_is_refused(url):
    rig = VaultRig()
    rig.authorize("stripe")
    assert rig.send(replace(rig.request(), url=url)) == Refused("destination_not_allowed")
    assert rig.received == []
    assert rig.send() == TOKEN


@given(st.integers(0, 32), st.integers(0, 3), st.text("@\\/:.#?%[]\t 4a", max_size=4))
def test_whatever_is_allowed_leads_to_the_processor(at, cut, inserted):
    url = "https://api.stripe.com/v1/tokens"
    url = url[:at] + inserted + url[at + cut :]
    assert not STRIPE.allows(url) or origin_of(url) == "https://api.stripe.com"


def test_an_added_origin_has_the_profiles_paths_and_no_others():
    profile = STRIPE.also_at("http://127.0.0.1:9000/")
    assert profile.allows("http://127.0.0.1:9000/v1/tokens")
    assert profile.allows("https://api.stripe.com/v1/tokens")
    assert not profile.allows("http://127.0.0.1:9000/v1/customers")
    assert not profile.allows("http://127.0.0.1:9001/v1/tokens")


def test_shopify_is_never_sent_the_origin():
    assert BUILTIN_PROFILES["shopify-card-vault"].forward_headers == STRIPE.forward_headers[:3]
    assert STRIPE.forward_headers == ("accept", "content-type", "shopify-identification-signature", "origin")


@pytest.mark.parametrize(
    ("change", "named"),
    [
        ({"origins": ["http://pay.example"]}, "unencrypted"),
        ({"origins": ["http://127.0.0.1.evil.example"]}, "unencrypted"),
        ({"origins": ["https://pay.example/tokens"]}, "no path"),
        ({"origins": ["https://user@pay.example"]}, "no path or user"),
        ({"origins": "https://pay.example"}, "origins is not valid"),
        ({"origins": ["https://{shop}.com"]}, "processor's own domain"),
        ({"origins": ["https://pay.{shop}.example"]}, "no path"),
        (
            {"cards": [{"number": "n", "expiry": "e", "month": "m", "cvc": "c"}]},
            "expiry may stand for month and year",
        ),
        (
            {"cards": [{"number": "n", "expiry": "e", "cvc": "c", "cvv": "c"}]},
            r"cards\[0\].cvv is not a known",
        ),
        ({"cards": [{**OWN["cards"][0], "requires": {"q": "("}}]}, "q is not a regular expression"),
        ({"amount": {"field": "a", "paths": ["/token"]}}, "must be in paths"),
        ({"amount": "a"}, "amount is not valid"),
        ({"paths": []}, "at least one"),
        ({"paths": ["/a/../b"]}, "each path"),
        ({"encoding": "xml"}, "'json', 'form', 'query'"),
        ({"cards": [{"number": "n", "month": "m", "year": "m", "cvc": "c"}]}, "four different"),
        ({"cards": [{"number": "n"}]}, r"cards\[0\].cvc is missing"),
        ({"extra_headers": ["Cookie"]}, "cannot be forwarded"),
        ({"extra_headers": ["host"]}, "cannot be forwarded"),
        ({"account": ["query:key"]}, "header:NAME"),
        ({"account": ["header:authorization"]}, "must be in extra_headers"),
        ({"acount": ["key"]}, "acount is not a known"),
    ],
)
def test_a_faulty_profile_is_refused_with_its_fault(change, named):
    assert profile_from(OWN).allows("https://pay.example/tokens")
    with pytest.raises(InvalidInput, match=named):
        profile_from({**OWN, **change})
