"""A card goes only for a page that proves the approved total."""

from datetime import UTC, datetime

import pytest

from support.pauses import (
    SHOP,
    ScriptedPause,
    ScriptedRelay,
    card_request,
    guard_through,
    outcome_of,
    outcomes,
    summary,
)
from upay3food_domain import Approval, Money, NoAnswer, Refused, Unknown
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.ledger.statement import Statement
from upay3food_domain.testing import InMemoryLedger

NOW = datetime(2026, 3, 1, tzinfo=UTC)
EXACTLY, AT_MOST = Approval(expected_total=Money(3298)), Approval(max_total=Money(3298))


def showing(cents=3298, name="João"):
    return ScriptedPause(card_request(name), views=PageViews(summary(cents)))


def test_a_page_that_does_not_answer_proves_nothing_by_what_it_showed_at_the_press():
    pause = ScriptedPause(views=PageViews(None, at_click=summary()))
    assert outcome_of(guard_through(ScriptedRelay(), approval=EXACTLY), pause) == (
        "failed",
        "page_unreadable",
        "no",
    )


def test_another_total_fails_with_both_figures_and_no_call():
    guard = guard_through(relay := ScriptedRelay(), approval=EXACTLY)
    assert outcome_of(guard, showing(3788)) == ("failed", "total_changed", "no")
    line = outcomes(guard)[0].to_dict()
    assert (line["expected_total_cents"], line["page_total_cents"], relay.calls) == (3298, 3788, [])


def test_nothing_goes_after_unknown_even_for_the_approved_total():
    guard = guard_through(relay := ScriptedRelay(Unknown()), approval=EXACTLY)
    outcome_of(guard, showing())
    assert (outcome_of(guard, showing()), len(relay.calls)) == (("failed", "unknown", "maybe"), 1)
    assert outcome_of(guard, showing(3788))[2] == "maybe"


@pytest.mark.parametrize("first", [Refused("provider_unavailable"), NoAnswer()])
def test_the_repeat_of_a_request_that_was_not_relayed_is_checked_again(first):
    guard = guard_through(relay := ScriptedRelay(first), approval=EXACTLY)
    outcome_of(guard, showing())
    assert (outcome_of(guard, showing(3788))[1], len(relay.calls)) == ("total_changed", 1)


def test_only_the_repeat_of_a_relayed_request_goes_unchecked_and_the_ledger_keeps_its_total():
    guard = guard_through(ScriptedRelay(), approval=AT_MOST, ledger=(ledger := InMemoryLedger()))
    outcome_of(guard, showing(3000))
    assert outcome_of(guard, showing(3788)) == ("relayed", 200, "yes")
    assert outcome_of(guard, showing(3788, "Maria")) == ("failed", "total_changed", "yes")
    attempts = Statement.of(ledger.entry("inj_1"), NOW).attempts
    assert [(attempt.merchant, attempt.total.cents, attempt.refusal) for attempt in attempts] == [
        (SHOP, 3000, None),
        (SHOP, 3000, None),
        (SHOP, 3788, "total_changed"),
    ]
