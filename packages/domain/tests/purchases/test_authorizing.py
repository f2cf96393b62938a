from datetime import timedelta

import pytest

from support.purchases import PurchaseRig, question, receipt, refusal
from support.vault import TOKEN
from upay3food_domain import Money, NoAnswer, NotSent, Refused
from upay3food_domain.purchases.rules import Rules


@pytest.fixture
def rig():
    rig = PurchaseRig()
    rig.ref = rig.authorize()["injection_ref"]
    return rig


def test_an_authorization_is_one_purchase_that_is_already_approved(rig):
    assert [(each.id, each.state, each.total) for each in rig.sees.newest(9)] == [
        (rig.ref, "approved", Money(5000))
    ]
    assert rig.send() == TOKEN
    assert [(each.state, each.card) for each in rig.sees.newest(9)] == [("ordered", "yes")]


def test_a_purchase_that_was_asked_for_leaves_no_authorization(rig):
    assert rig.pay(bought := rig.approved()) == TOKEN
    assert (
        [each["injection_ref"] for each in rig.authorizing.newest(9)],
        rig.authorizing.cancel(bought),
    ) == ([rig.ref], None)


def test_an_authorization_counts_in_the_limits_until_it_ends_unused(rig):
    rig.owner.set_rules(Rules(day_cents=9000))
    assert refusal(rig.authorize) == "over_day_limit"
    rig.now += timedelta(minutes=15)
    assert (rig.spent_today(), rig.authorize()["state"]) == (0, "open")


def test_an_authorization_gives_the_agent_nothing_but_the_card(rig):
    assert rig.agent.ask(question()).state == "asked"
    assert refusal(rig.agent.claim, rig.ref, "a") == refusal(rig.agent.cancel, rig.ref) == "no_such_purchase"


def test_the_owner_takes_it_back_as_any_approval(rig):
    rig.owner.deny(rig.ref)
    assert (rig.authorization_state(), rig.send()) == ("cancelled", Refused("payment_released"))


def test_it_waits_while_an_unapproved_order_is_unresolved(rig):
    went = rig.agent.report_unapproved(question(), None, receipt())
    assert rig.send() == Refused("payments_stopped")
    rig.owner.resolve(went.id, paid=True)
    assert rig.send() == TOKEN


@pytest.mark.parametrize(("paid", "reason"), [(True, "already_relayed"), (False, "payment_released")])
def test_a_card_in_doubt_is_told_to_the_owner_and_never_goes_again(rig, paid, reason):
    rig.answer = NoAnswer
    rig.send()
    assert [each.state for each in rig.told] == ["unknown"]
    rig.owner.resolve(rig.ref, paid=paid)
    assert (rig.send(), len(rig.received)) == (Refused(reason), 1)


def test_a_call_that_never_connects_does_not_undo_the_owners_ruling(rig):
    rig.answer = lambda: rig.owner.resolve(rig.ref, paid=False) and NotSent()
    assert [rig.send(), rig.send()] == [Refused("provider_unavailable"), Refused("payment_released")]
