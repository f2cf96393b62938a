import json
from urllib.parse import urlencode

import pytest

from support.pauses import (
    PLACEHOLDER,
    ScriptedPause,
    ScriptedPress,
    card_request,
    guard_through,
    outcome_of,
    outcomes,
    settled,
    summary,
)
from support.waiting import wait_until
from upay3food_domain import Approval, Money
from upay3food_domain.checkout.browser import PageViews, Press
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest

FORM = {"content-type": "application/x-www-form-urlencoded"}
CARD = {"card[number]": PLACEHOLDER, "card[exp_month]": "07", "card[exp_year]": "29", "card[cvc]": "737"}
TOKENS = "https://api.stripe.com/v1/tokens"


def dry_run(profile_id=None, **options):
    return guard_through(None, dry_run=True, profile_id=profile_id or "", **options)


def rehearsed(request, **options):
    outcome_of(run := dry_run(**options), ScriptedPause(request))
    return outcomes(run)[0].to_dict()


@pytest.mark.parametrize(
    ("url", "fields", "profile_id", "refusal"),
    [
        (TOKENS, CARD, None, None),
        (TOKENS, CARD, "stripe", None),
        (TOKENS, CARD, "pagarme", "destination_not_allowed"),
        (TOKENS, CARD | {"card[name]": PLACEHOLDER}, None, "card_fields_invalid"),
        (TOKENS, {"number": PLACEHOLDER}, None, "card_fields_invalid"),
        ("https://vault.example/cards", CARD, None, "destination_not_allowed"),
        ("https://vault.example/cards", CARD, "the-owners-own", None),
    ],
)
def test_a_dry_run_says_what_the_profile_would_refuse(url, fields, profile_id, refusal):
    request = BrowserRequest("POST", url, FORM, urlencode(fields).encode())
    assert rehearsed(request, profile_id=profile_id)["would_refuse"] == refusal


def test_a_dry_run_shows_the_names_in_a_request_and_none_of_its_values():
    body = {
        "pay": [{"pan": PLACEHOLDER, "due": "07/29", "code": 737, "holder": "Ana Souza", PLACEHOLDER: None}]
    }
    url = f"https://vault.example/v2/carts/cs_a1B2c3D4e5/{PLACEHOLDER}/pay?key=pk_live_abc"
    headers = {"Authorization": "Bearer s3cret", "Content-Type": "application/json", "Accept": "*/*"}
    assert rehearsed(BrowserRequest("POST", url, headers, json.dumps(body).encode()))["request"] == {
        "method": "POST",
        "path": "/v2/carts/{id}/{id}/pay",
        "encoding": "json",
        "fields": {
            "pay.0.pan": "placeholder",
            "pay.0.due": "99/99",
            "pay.0.code": "999",
            "pay.0.holder": "text",
            "pay.0.[placeholder]": "empty",
        },
        "query": {"key": "text"},
        "headers": ["authorization"],
    }


@pytest.mark.parametrize(
    ("url", "profile", "needs_destination"),
    [
        ("https://api.stripe.com/v1/tokens", "stripe", False),
        ("https://vault.example/v1/tokens", "stripe", True),
        ("https://vault.example/cards", None, False),
        ("http://vault.example/v1/tokens", None, False),
    ],
)
def test_a_dry_run_names_the_profile_and_what_would_have_stopped_the_payment(url, profile, needs_destination):
    dry_run_result = dry_run(approval=Approval(expected_total=Money(3298)))
    pause = ScriptedPause(card_request(url=url), views=PageViews(summary(3788)))
    assert (outcome_of(dry_run_result, pause), pause.settlements) == (("failed", "dry_run", "no"), ["failed"])
    line = outcomes(dry_run_result)[0].to_dict()
    assert (line["profile_id"], line["needs_destination"]) == (profile, needs_destination)
    assert (line["would_fail"], line["quote"]["total_cents"]) == ("total_changed", 3788)


def test_a_dry_run_delivers_a_press_only_to_see_a_typed_card_and_then_fails_every_write():
    run = dry_run(platforms=(), ledger=(ledger := InMemoryLedger()))
    write = BrowserRequest("POST", "https://shop.example/order", visit="tab")
    run.settle_press(without_a_card := ScriptedPress(views=PageViews(summary())))
    assert (outcomes(run, 1)[0].reason, without_a_card.settlements, run.holds(write)) == (
        "dry_run",
        [],
        False,
    )
    run.settle_press(with_a_card := ScriptedPress(Press(visit="tab", key="pay", follows_a_card=True)))
    wait_until(lambda: with_a_card.settlements, "the press")
    assert (run.holds(write), settled(run, ScriptedPause(write)), ledger.entries()) == (True, ["failed"], [])
