from dataclasses import replace
from datetime import timedelta

import pytest

from support.purchases import PICTURE, PurchaseRig, order, question, receipt, refusal, unread
from upay3food_domain import Refused, Relayed
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.sent import CardSent


@pytest.fixture
def rig():
    return PurchaseRig()


@pytest.mark.parametrize(("first", "state"), [(None, "approved"), (CardSent.MAYBE, "unknown")])
def test_no_frees_an_approval_only_as_the_first_report_of_its_claim(rig, first, state):
    rig.agent.claim(bought := rig.approved(), "a")
    if first:
        rig.agent.report(bought, "a", first, None)
    rig.agent.claim(bought, "a")
    assert rig.agent.report(bought, "a", CardSent.NO, receipt(verdict=Verdict.REJECTED)).state == state


def test_a_doubt_outlasts_a_cancel_and_takes_a_fuller_receipt_or_a_yes(rig):
    rig.agent.claim(bought := rig.approved(), "a")
    rig.agent.report(bought, "a", CardSent.MAYBE, None)
    assert rig.agent.cancel(bought).state == "unknown"
    rig.agent.report(bought, "a", CardSent.MAYBE, unclear := receipt(verdict=Verdict.NOT_SEEN))
    assert rig.agent.report(bought, "a", CardSent.MAYBE, None).receipt == unclear
    assert rig.agent.report(bought, "a", CardSent.YES, receipt()).state == "ordered"


def test_a_doubt_that_follows_a_no_takes_the_approval_back(rig):
    rig.agent.claim(bought := rig.approved(), "a")
    rig.agent.report(bought, "a", CardSent.NO, None)
    assert rig.agent.report(bought, "a", CardSent.MAYBE, None).state == "unknown"


@pytest.mark.parametrize(("paid", "spent"), [(True, 3298), (False, 0)])
def test_an_unapproved_order_pauses_the_relay_until_the_owner_resolves_it(rig, paid, spent):
    approved = rig.approved("Pizza", 1000)
    went = rig.agent.report_unapproved(unread(), PICTURE, receipt())
    assert (went.state, went.waits_because, rig.told[-1]) == ("unknown", ("unapproved_order",), went)
    assert (rig.sees.picture(went.id), rig.agent.cancel(went.id).state) == (PICTURE, "unknown")
    assert refusal(rig.agent.ask, question()) == refusal(rig.agent.claim, approved, "a") == "paused"
    assert rig.pay(approved) == Refused("payments_stopped")
    assert refusal(rig.owner.approve, went.id) == "too_late"
    rig.owner.resolve(went.id, paid=paid)
    assert rig.spent_today() == 1000 + spent
    assert isinstance(rig.pay(approved), Relayed)
    assert order(rig.agent, approved, receipt(1000)).state == "ordered"


def test_the_same_unapproved_order_is_recorded_once(rig):
    first = rig.agent.report_unapproved(question(), None, replace(receipt(), order_number=None))
    again = rig.agent.report_unapproved(question(), None, receipt())
    assert (again.id, again.receipt, len(rig.told)) == (first.id, receipt(), 1)
    rig.owner.resolve(first.id, paid=True)
    rig.now += timedelta(hours=2)
    assert rig.agent.report_unapproved(question(), None, receipt()).state == "ordered"
    assert rig.agent.report_unapproved(question(), None, receipt(number="1043")).id != first.id


def test_unapproved_orders_cannot_flood_the_owner(rig):
    for number in "12345":
        rig.agent.report_unapproved(question(), None, receipt(number=number))
    assert refusal(rig.agent.report_unapproved, question(), None, receipt(number="6")) == "too_many"
    assert len(rig.told) == 5
