from dataclasses import replace

import pytest

from support.purchases import PurchaseRig, as_the_agent_reads, order, question, receipt, refusal, unread
from upay3food_demo.ifood.pix import practice_pix_code
from upay3food_domain import InvalidInput, Money, Refused
from upay3food_domain.purchases.documents import public_document
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.reading.quote import Proof


@pytest.fixture
def rig():
    return PurchaseRig()


def allowed(rig, cents=4000):
    return rig.owner.approve(rig.agent.ask(unread()).id, total=Money(cents))


def test_no_rule_approves_an_unread_total_and_the_owner_must_give_a_ceiling(rig):
    rig.owner.set_rules(Rules(up_to_cents=10**6, shops=("shop.example",)))
    asked = rig.agent.ask(unread())
    assert (asked.state, asked.waits_because, asked.total) == ("asked", ("unread_total",), None)
    assert (public_document(asked)["total_cents"], public_document(asked)["currency"]) == (None, None)
    assert refusal(rig.owner.approve, asked.id) == "total_needed"
    with pytest.raises(InvalidInput, match="not an amount"):
        rig.owner.approve(asked.id, total=Money(-1))
    approved = as_the_agent_reads(allowed(rig))
    assert (approved.id, approved.total, approved.question.total) == (asked.id, Money(4000), None)


def test_a_quote_with_no_proof_gives_no_total(rig):
    assert rig.agent.ask(question(proof=Proof.NONE)).total is None


def test_a_ceiling_counts_in_the_limits(rig):
    rig.owner.set_rules(Rules(day_cents=4000))
    assert refusal(allowed, rig, 4001) == "over_day_limit"
    assert (allowed(rig).state, rig.spent_today()) == ("approved", 4000)


def test_a_total_that_was_read_or_approved_takes_no_other(rig):
    for each in (rig.agent.ask(question(merchant="https://other.example")), allowed(rig)):
        assert refusal(rig.owner.approve, each.id, None, Money(9000)) == "total_fixed"


@pytest.mark.parametrize(
    ("page", "is_covered"),
    [
        (unread("R$ 32,98", "R$ 30,00"), True),
        (unread("R$ 30,00", "R$ 33,98"), False),
        (unread(merchant="https://other.example"), False),
        (question(cents=4000), True),
        (question(cents=4001, amounts=unread().amounts), False),
        (question(currency="USD"), False),
    ],
)
def test_a_ceiling_covers_the_same_amounts_or_a_proved_total_within_it(rig, page, is_covered):
    approved = allowed(rig)
    assert approved.covers(page) is is_covered
    assert (rig.agent.ask(page).id == approved.id) is is_covered


def test_a_proved_approval_covers_no_unread_page(rig):
    assert not rig.agent.find(rig.approved(amounts=unread().amounts)).covers(unread())


def test_approving_other_amounts_withdraws_the_old_ceiling(rig):
    old = allowed(rig)
    rig.owner.approve(rig.agent.ask(unread("R$ 50,00")).id, total=Money(5000))
    assert (rig.state(old.id), rig.spent_today()) == ("cancelled", 5000)


def test_a_card_request_over_the_ceiling_is_refused(rig):
    assert rig.pay(allowed(rig, 100).id, "vtex") == Refused("total_changed")


@pytest.mark.parametrize(("confirmed", "differs", "spent"), [(3298, None, 4000), (4001, True, 4001)])
def test_a_confirmed_total_differs_only_above_the_ceiling(rig, confirmed, differs, spent):
    ordered = order(rig.agent, allowed(rig).id, replace(receipt(confirmed=confirmed), approved_total=None))
    assert (as_the_agent_reads(ordered).receipt.total_differs, rig.spent_today()) == (differs, spent)


@pytest.mark.parametrize(("cents", "is_shown"), [(3298, True), (4001, False)])
def test_a_pix_code_within_the_ceiling_is_shown(rig, cents, is_shown):
    bought = order(rig.agent, allowed(rig).id, replace(receipt(), approved_total=None)).id
    rig.agent.offer_pix(bought, practice_pix_code("Loja", cents))
    assert bool(rig.agent.find(bought).pix.code) is is_shown


@pytest.mark.parametrize(
    ("amounts", "currency"), [(("€5", "7,00", "about 9"), "EUR"), (("€5", "R$ 5"), None), (("7,00",), None)]
)
def test_she_is_offered_the_one_currency_that_the_page_names(amounts, currency):
    assert unread(*amounts).currency_seen == currency


def test_totals_are_said_to_agree_only_if_both_were_seen():
    assert (receipt().total_differs, receipt(confirmed=1).total_differs) == (False, True)
    for unseen in ("approved_total", "confirmed_total"):
        assert replace(receipt(), **{unseen: None}).to_dict()["total_differs"] is None
