import json
import re
from urllib.parse import urlencode

import pytest
from localstripe import resources

import upay3food
from support.card_requests import CARD, NUMBER
from support.waiting import wait_until
from upay3food_domain.cards.number_forms import holds_number

YEAR = str(CARD["year"])


def outcome_of(tab):
    tab.click("#pay")
    return tab.wait_for_function("window.outcome").json_value()


@pytest.fixture
def braintree(shop, gateway, from_npm):
    """Fills Braintree's client in a tab. It is changed only to accept a gateway, and to log, on loopback."""
    client = from_npm("braintree-web/dist/browser/client.js").replace("https://www.paypal.com", shop.origin)
    shop.routes["/client.js"], count = re.subn(
        r"function isVerifiedDomain\(url\) {", r"\g<0> return true;", client
    )
    assert count == 1
    api = f"{gateway.origin}/merchants/m1/client_api"

    def tokenized(body):
        card = json.loads(body)["variables"]["input"]["creditCard"]
        shown = {"last4": card["number"][-4:], "brandCode": "VISA", "expirationYear": card["expirationYear"]}
        return {"data": {"tokenizeCreditCard": {"token": "nonce_1", "creditCard": shown}}}

    gateway.routes |= {"/graphql": tokenized, "/credit_cards": {"creditCards": [{"nonce": "nonce_1"}]}}

    def fill(tab, card, features):
        graphql = {"url": f"{gateway.origin}/graphql", "features": features}
        gateway.routes["/configuration"] = {
            "clientApiUrl": api,
            "assetsUrl": api,
            "graphQL": graphql,
            "creditCards": {},
        }
        token = {"authorizationFingerprint": "print_1", "configUrl": f"{api}/v1/configuration"}
        tab.goto(f"{shop.origin}/braintree.html?{urlencode({'token': json.dumps(token)})}")
        typed = {
            "number": card["number"],
            "expirationDate": f"{card['month']}/{card['year']}",
            "cvv": card["cvc"],
        }
        for field, text in typed.items():
            tab.fill(f"#{field}", text)

    return fill


@pytest.mark.parametrize(
    ("features", "path", "expiry"),
    [
        (["tokenize_credit_cards"], "/graphql", {"expirationMonth": "11", "expirationYear": YEAR}),
        ([], "/credit_cards", {"expirationDate": f"11/{YEAR}"}),
    ],
    ids=["GraphQL", "REST"],
)
def test_braintree_web_gets_a_nonce_for_the_real_card(features, path, expiry, paying, gateway, braintree):
    with paying("braintree", gateway.origin, account="print_1") as (tab, payment, placeholder, _):
        braintree(tab, placeholder, features)
        outcome = outcome_of(tab)
        assert isinstance(payment.wait(30), upay3food.CardRelayed)
    [(posted_to, body)] = gateway.posts
    sent = json.loads(body)
    card = sent.get("variables", {}).get("input", sent)["creditCard"]
    assert posted_to.endswith(path)
    assert card.items() >= {"number": NUMBER, "cvv": "737", **expiry}.items()
    assert outcome["creditCards"][0]["nonce"] == "nonce_1"
    assert not holds_number(str(outcome), NUMBER)
    assert YEAR not in str(outcome)


def test_braintree_webs_own_retries_deliver_nothing_after_a_refusal(paying, gateway, braintree):
    with paying("braintree", gateway.origin, account="another") as (tab, payment, placeholder, relay):
        braintree(tab, placeholder, ["tokenize_credit_cards"])
        assert "error" in outcome_of(tab)
        assert (payment.wait(30).reason, relay.owner.list()[0]["state"]) == ("merchant_mismatch", "open")
    assert gateway.posts == []


@pytest.mark.filterwarnings("ignore:Bare functions are deprecated")
def test_localstripe_makes_a_token_of_the_real_card(localstripe, paying, shop):
    resources.store.clear()
    with paying("stripe", localstripe, account="pk_test_shop") as (tab, payment, placeholder, _):
        tab.goto(f"{shop.origin}/stripe.html?api={localstripe}")
        number, month, year, cvc = placeholder.values()
        for field, text in {"number": number, "exp_month": month, "exp_year": year[2:], "cvc": cvc}.items():
            tab.fill(f"[placeholder={field}]", text)
        token = outcome_of(tab)["token"]
        assert payment.wait(30).status == 200
    [card] = [kept.card for kept in resources.store.values() if kept.object == "token"]
    assert (card._card_number, card.exp_month, card.exp_year) == (NUMBER, 11, CARD["year"])
    assert (token["card"]["last4"], token["card"]["exp_month"], token["card"]["exp_year"]) == ("1881", 0, 0)


@pytest.mark.parametrize("renamed", ["", "&renamed"])
def test_adyen_webs_encrypted_card_is_failed_and_its_bin_look_up_goes(
    renamed, paying, shop, gateway, browser, from_npm
):
    shop.routes["/adyen.js"] = from_npm("@adyen/adyen-web/dist/cjs/index.cjs")
    gateway.routes["/securedFields.html"] = shop.routes["/secured-field.html"]

    def check_out(tab):
        tab.goto(f"{shop.origin}/adyen.html?api={gateway.origin}{renamed}")
        for field in ("encryptedCardNumber", "encryptedExpiryDate", "encryptedSecurityCode"):
            tab.frame_locator(f"[data-cse={field}] iframe").locator("#ready").fill("1")
        return outcome_of(tab)

    with paying("stripe", gateway.origin) as (tab, payment, _, relay):
        assert check_out(tab) == "failed"
        assert (payment.wait(30).reason, payment.card_sent) == ("encrypted_checkout", "no")
        wait_until(lambda: any("encryptedBin" in body for _, body in gateway.posts), "the BIN look-up")
        assert (shop.posts, relay.owner.list()[0]["state"]) == ([], "open")
    with browser.new_page() as unguarded:
        assert (check_out(unguarded), len(shop.posts)) == ("sent", 1)
