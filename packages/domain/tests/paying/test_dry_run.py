import json
from urllib.parse import urlencode

import pytest
from upay3food_domain.paying.dry_run import DryRun

from support.pauses import PLACEHOLDER, ScriptedPause, outcome_of, outcomes
from upay3food_domain import HeldPlaceholder
from upay3food_domain.web.requests import BrowserRequest

FORM = {"content-type": "application/x-www-form-urlencoded"}
CARD = {"card[number]": PLACEHOLDER, "card[exp_month]": "07", "card[exp_year]": "29", "card[cvc]": "737"}
TOKENS = "https://api.stripe.com/v1/tokens"


def rehearsed(request, **options):
    outcome_of(run := DryRun(HeldPlaceholder(PLACEHOLDER, "inj_1"), **options), ScriptedPause(request))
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
