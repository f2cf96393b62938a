import pytest

from support.purchases import PurchaseRig, as_the_agent_reads, as_the_relay_reads, question
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.purchases.terms import Change, Terms

HOME = Terms("Rua A, 1", "Visa 4242", chosen={"Size": "M"})


@pytest.fixture
def rig():
    return PurchaseRig()


@pytest.mark.parametrize(
    ("before", "after", "change"),
    [
        (HOME, HOME, None),
        (HOME, Terms(), None),
        (Terms(), HOME, None),
        (HOME, Terms("Rua  A,\n1"), None),
        (Terms(recurring="$49 a month"), Terms(), None),
        (HOME, Terms("Rua B, 2"), Change("deliver_to", "Rua A, 1", "Rua B, 2")),
        (HOME, Terms(pay_with="Pix"), Change("pay_with", "Visa 4242", "Pix")),
        (HOME, Terms(chosen={"Size": "L"}), Change("chosen", "M", "L", "Size")),
        (HOME, Terms(recurring="$49 a month"), Change("recurring", None, "$49 a month")),
        (Terms(recurring="$9"), Terms(recurring="$49"), Change("recurring", "$9", "$49")),
    ],
)
def test_a_changed_term_is_a_new_question_that_shows_the_change(rig, before, after, change):
    old = rig.approved(terms=before)
    new = as_the_agent_reads(rig.agent.ask(question(terms=after)))
    assert (new.id == old) is (change is None)
    if change:
        assert (new.state, new.earlier_id, new.changes) == ("asked", old, (change,))
        rig.owner.approve(new.id)
        assert rig.state(old) == "cancelled"


def test_an_items_other_options_are_a_new_question_that_withdraws_the_old(rig):
    old = rig.approved("Shirt", options=("M", "blue"))
    assert {rig.agent.ask(question("Shirt", options=same)).id for same in (("M", "blue"), ())} == {old}
    new = rig.agent.ask(question("Shirt", options=("L", "blue")))
    assert new.changes == (Change("options", "M, blue", "L, blue", "Shirt"),)
    rig.owner.approve(new.id)
    assert rig.state(old) == "cancelled"


def test_other_terms_may_be_asked_for_after_a_denial(rig):
    denied = rig.owner.deny(rig.approved(terms=HOME))
    assert rig.agent.ask(question(terms=HOME)).id == denied.id
    assert rig.agent.ask(question(terms=Terms("Rua B, 2"))).state == "asked"


def test_long_terms_are_cut_and_a_change_past_the_cut_still_shows():
    def long(end):
        return Terms("x" * 9000 + end, chosen={str(n): "y" for n in range(500)} | {"last": end})

    assert (len(long("a").deliver_to), len(long("a").chosen)) == (300, 100)
    assert as_the_relay_reads(question(terms=long("a"))).terms == long("a")
    assert [change.what for change in long("a").changes_to(long("b"))] == ["deliver_to", "chosen"]


def test_a_rule_never_approves_a_recurring_charge(rig):
    rig.owner.set_rules(Rules(up_to_cents=4000, shops=("shop.example",)))
    assert rig.agent.ask(question()).state == "approved"
    assert rig.agent.ask(question(terms=Terms(recurring="$49"))).waits_because == ("recurring_charge",)


def test_the_first_note_is_kept_though_a_press_asked_first(rig):
    pressed = rig.agent.ask(question())
    for note in ("For lunch", "", "For dinner"):
        rig.agent.ask(question(note=note))
    assert (rig.agent.find(pressed.id).question.note, len(rig.told)) == ("For lunch", 1)


def test_a_term_that_shows_late_is_held_to_from_then_on(rig):
    bought = rig.approved()
    assert rig.agent.ask(question(terms=HOME)).question.terms == HOME
    assert rig.agent.ask(question(terms=Terms("Rua B, 2"))).id != bought


def test_a_rule_approves_only_an_address_that_the_owner_has_approved(rig):
    rig.owner.set_rules(Rules(up_to_cents=4000, shops=("shop.example",)))
    rig.owner.deny(rig.agent.ask(question("a", terms=HOME)).id)
    first = rig.agent.ask(question("b", terms=HOME))
    assert first.waits_because == ("new_address",)
    rig.owner.approve(first.id)
    assert rig.agent.ask(question("c", terms=HOME)).approved_by == "rule"
    assert rig.agent.ask(question("d", terms=Terms("Rua B, 2"))).waits_because == ("new_address",)


def test_a_rules_approval_does_not_cover_an_address_that_shows_late(rig):
    rig.owner.set_rules(Rules(up_to_cents=4000, shops=("shop.example",)))
    assert rig.agent.ask(question()).covers(question(terms=Terms(pay_with="Pix")))
    assert rig.agent.ask(question(terms=HOME)).waits_because == ("new_address",)
