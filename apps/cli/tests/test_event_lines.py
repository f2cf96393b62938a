"""A person reads a failure in her own language, and an agent reads the same cause in English."""

import pytest

from upay3food.sentences.events import sentence
from upay3food.sentences.failures import console_line
from upay3food_domain.checkout.events import RelayRefused, RequestFailed
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.message import Message
from upay3food_domain.sent import CardSent
from upay3food_messages import in_language, say

WHERE = {"destination": None, "page_origin": "https://shop.example", "card_sent": CardSent.NO}


@pytest.mark.parametrize("reference", ["inj_1", ""], ids=["flags", "owner"])
@pytest.mark.parametrize("reason", FailureReason)
def test_every_reader_gets_the_one_cause(reason, reference):
    cause = Message("cause.other_items")
    event = RequestFailed(**WHERE, injection_ref=reference, reason=reason, cause=cause)
    english = say(f"failure.{reason}")
    with in_language("pt"):
        line = sentence(event, has_an_owner=not reference)
        assert (say(f"failure.{reason}") in line, "itens diferentes" in line) == (True, True)
        assert (english in line, english in console_line(event)) == (False, True)


@pytest.mark.parametrize("reason", ["new_reason", "", "{count}"])
def test_a_reason_of_another_relay_is_shown_as_it_came(reason):
    line = sentence(RelayRefused(**WHERE, injection_ref="inj_1", reason=reason))
    assert line == f"Refused by the relay ({reason}). Ask whoever runs the relay what that means."
