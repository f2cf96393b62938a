"""The real number goes with the real expiry and CVC, or nothing goes."""

import json
from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

from support.card_requests import CARD, NUMBER, card_request
from support.vault import TOKEN, VaultRig, profile_from
from upay3food_domain.cards.wire import Refused
from upay3food_domain.vault.dry_run import would_refuse
from upay3food_files.profiles import BUILTIN_PROFILES

APART = {"number": "n", "month": "m", "year": "y", "cvc": "c"}
JOINED = {"number": "n", "expiry": "e", "cvc": "c"}


def send(layouts, template, *, encoding="json", query=""):
    """The refusal if any, and what the processor got. The dry run must agree with the relay."""
    table = {"id": "own", "origins": ["https://pay.example"], "paths": ["/t"], "encoding": encoding}
    profile = profile_from({**table, "cards": layouts})
    rig = VaultRig(card={**CARD, "year": 2040}, profiles=[profile])
    typed = rig.authorize("own")["placeholder"]
    values = {**typed, "m": int(typed["month"]), "yy": typed["year"][2:]}
    for name, value in values.items():
        template, query = (text.replace(f"<{name}>", str(value)) for text in (template, query))
    request = card_request({**rig.granted, "profile_id": "stripe"}, "")
    url = f"https://pay.example/t{query}"
    request = replace(request, profile_id="own", url=url, headers={}, body=template)
    answer, dry_run = rig.send(request), would_refuse(profile, request, cvc=typed["cvc"])
    if dry_run is None:
        assert answer == TOKEN
    else:
        assert (answer, rig.received, rig.authorization_state()) == (Refused(dry_run.reason), [], "open")
    return dry_run, rig.received


@pytest.mark.parametrize(
    ("typed", "real"),
    [
        ('"<month>/<yy>"', '"11/40"'),
        ('"<month>\\/<year>"', '"11\\/2040"'),
        ('"<month> / <yy>"', '"11 / 40"'),
        ('"<m>/<yy>"', '"11/40"'),
        ('"<month><yy>"', '"1140"'),
        ('"<month><year>"', '"112040"'),
        ('"<yy><month>"', '"4011"'),
        ('"<year>-<month>"', '"2040-11"'),
        ("<year><month>", "204011"),
    ],
)
def test_an_expiry_in_one_field_is_written_as_the_form_wrote_it(typed, real):
    _, [got] = send([JOINED], f'{{"n":"<number>","e":{typed},"c":"<cvc>"}}')
    assert got.body == f'{{"n":"{NUMBER}","e":{real},"c":"737"}}'


def test_an_expiry_in_a_form_keeps_its_escapes():
    _, [got] = send([JOINED], "n=<number>&e=<month>+%2F+<yy>&c=<cvc>", encoding="form")
    assert got.body == f"n={NUMBER}&e=11+%2F+40&c=737"


def test_an_expiry_sent_both_ways_is_filled_both_ways():
    _, [got] = send([APART, JOINED], '{"n":"<number>","m":<m>,"y":<yy>,"e":"<month>/<yy>","c":"<cvc>"}')
    assert json.loads(got.body) == {"n": NUMBER, "m": 11, "y": 40, "e": "11/40", "c": "737"}


@pytest.mark.parametrize(
    ("layout", "rest", "cause"),
    [
        (APART, '"expiry":"<month>/<yy>","c":"<cvc>"', "there is no whole expiry in m + y"),
        (APART, '"m":<m>,"ano":<year>,"c":"<cvc>"', "there is no whole expiry in m + y"),
        (APART, '"m":null,"y":"","c":"<cvc>"', "there is no whole expiry in m + y"),
        (APART, '"m":"<month>/<yy>","c":"<cvc>"', "m does not hold 1 or 2 digits"),
        (JOINED, '"e":"<year>-<month>-28","c":"<cvc>"', "there is no whole expiry in e"),
        (APART, '"m":<m>,"y":<yy>,"x":"<cvc>"', "the CVC is outside c"),
        (APART, '"m":<m>,"y":<yy>,"c":"","x":[{"z":<cvc>}]', "the CVC is outside c"),
        (APART, '"m":<m>,"y":<yy>,"securityCode":"001"', "the CVC is outside c"),
        (APART, '"m":<m>,"y":<yy>,"c":"<cvc>","card_cvv":"<cvc>"', "the CVC is outside c"),
        (APART, '"m":<m>,"y":<yy>,"c":"<cvc>","x":"<month>/<year>"', "the expiry is also outside m + y"),
        (JOINED, '"e":"<month><yy>","c":"<cvc>","expYear":<year>', "the expiry is also outside e"),
    ],
)
def test_half_a_card_is_refused_by_its_field_and_spends_nothing(layout, rest, cause):
    refusal, _ = send([layout], f'{{"n":"<number>",{rest}}}')
    assert (refusal.reason, str(refusal)) == ("card_fields_invalid", cause)


def test_a_cvc_in_the_query_is_refused():
    refusal, _ = send([APART], '{"n":"<number>","m":<m>,"y":<yy>}', query="?x=<cvc>")
    assert str(refusal) == "the CVC is outside c"


@pytest.mark.parametrize("rest", ['"street_number":"12"', '"c":"<cvc>","installments":<m>,"door":"<cvc>"'])
def test_a_form_with_no_cvc_or_with_like_digits_elsewhere_is_relayed(rest):
    assert send([APART], f'{{"n":"<number>","m":<m>,"y":<yy>,{rest}}}')[0] is None


@given(st.sampled_from(list(BUILTIN_PROFILES)), st.sampled_from(["month", "year", "expiry", "cvc"]))
def test_no_misspelling_in_a_profile_lets_half_a_card_go(profile_id, part):
    profile = BUILTIN_PROFILES[profile_id]
    name = getattr(profile.cards[0], part)
    misspelt = replace(profile.cards[0], **{part: name and f"{name}x"})
    rig = VaultRig(profiles=[replace(profile, cards=(misspelt,))])
    rig.authorize(profile_id)
    assert rig.send() == (Refused("card_fields_invalid") if name else TOKEN)
