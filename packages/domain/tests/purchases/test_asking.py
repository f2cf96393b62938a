from dataclasses import replace
from datetime import timedelta

import pytest

from support.purchases import PICTURE, PurchaseRig, order, question, receipt, refusal
from upay3food_domain import InvalidInput
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent


@pytest.fixture
def rig():
    return PurchaseRig()


def test_with_no_rules_a_question_waits_and_nothing_can_be_ordered(rig):
    asked = rig.agent.ask(question())
    assert (asked.state, asked.waits_because, rig.told) == ("asked", ("no_rule",), [asked])
    assert refusal(rig.agent.claim, asked.id, "claim") == "not_approved"


@pytest.mark.parametrize("approved", [False, True])
@pytest.mark.parametrize(
    ("again", "is_the_same"),
    [
        (question(fee=500, note="please"), True),
        (question(fee=499), True),
        (question(fee=501), False),
        (question("Pizza", fee=500), False),
        (question(fee=500, currency="USD"), False),
        (question(fee=500, proof=Proof.SUMMED), False),
        (question(fee=500, merchant="https://shop.example:8443"), False),
    ],
)
def test_the_same_cart_at_no_higher_total_is_the_same_purchase(rig, approved, again, is_the_same):
    first = rig.approved(fee=500) if approved else rig.agent.ask(question(fee=500)).id
    second = rig.agent.ask(again, anew=True)
    assert (second.id == first) is is_the_same
    assert is_the_same or second.state == "asked"


def test_a_higher_total_is_shown_beside_the_old_and_replaces_its_approval(rig):
    old, other = rig.approved(), rig.approved("Pizza")
    new = rig.agent.ask(question(fee=500))
    assert [each.id for each in rig.sees.overview(0).earlier] == [old]
    rig.owner.approve(new.id)
    assert [rig.state(each) for each in (old, other, new.id)] == ["cancelled", "approved", "approved"]


def test_an_approval_withdraws_every_earlier_question_of_its_basket(rig):
    asked = []
    for each in (question("Pizza"), *(question(fee=fee) for fee in (0, 100, 200, 300))):
        asked.append(rig.agent.ask(each).id)
        rig.now += timedelta(seconds=1)
    rig.owner.approve(asked[3])
    assert list(map(rig.state, asked)) == ["asked", "cancelled", "cancelled", "approved", "asked"]


def test_an_approval_has_one_order_and_is_in_doubt_until_its_receipt(rig):
    bought = rig.approved()
    assert [rig.agent.claim(bought, "a").state for _ in range(2)] == ["unknown"] * 2
    assert refusal(rig.agent.claim, bought, "b") == "already_ordered"
    assert refusal(rig.agent.report, bought, "b", CardSent.NO, None) == "not_claimed"
    assert rig.agent.report(bought, "a", CardSent.YES, receipt()).state == "ordered"
    assert rig.agent.report(bought, "a", CardSent.NO, None).receipt == receipt()
    assert rig.agent.cancel(bought).state == "ordered"
    assert refusal(rig.owner.deny, bought) == "too_late"


def test_a_rejected_order_leaves_the_approval_good(rig):
    rig.agent.claim(bought := rig.approved(), "a")
    assert rig.agent.report(bought, "a", CardSent.NO, receipt(verdict=Verdict.REJECTED)).state == "approved"
    assert order(rig.agent, bought).state == "ordered"


@pytest.mark.parametrize(("paid", "state", "spent"), [(True, "ordered", 3298), (False, "cancelled", 0)])
def test_a_doubt_counts_and_bars_its_cart_until_the_owner_resolves_it(rig, paid, state, spent):
    rig.agent.claim(bought := rig.approved(), "a")
    rig.now += timedelta(hours=3)
    assert (rig.agent.ask(question()).id, rig.spent_today()) == (bought, 3298)
    assert (rig.owner.resolve(bought, paid=paid).state, rig.spent_today()) == (state, spent)
    assert refusal(rig.agent.claim, bought, "a") == "not_approved"
    for late_word in (CardSent.MAYBE, CardSent.NO):
        assert (rig.agent.report(bought, "a", late_word, None).state, rig.spent_today()) == (state, spent)


@pytest.mark.parametrize("ending", ["denied", "ordered"])
def test_a_cart_that_has_just_ended_is_asked_for_again_only_on_purpose(rig, ending):
    first = rig.approved()
    rig.owner.deny(first) if ending == "denied" else order(rig.agent, first)
    assert (rig.agent.ask(question()).id, rig.state(first)) == (first, ending)
    assert rig.agent.ask(question(), anew=True).state == "asked"


def test_an_approval_lasts_fifteen_minutes_and_no_longer_than_its_keys(rig):
    late = rig.approved()
    rig.now += timedelta(minutes=15, seconds=-1)
    rotated = rig.approved("Pizza")
    assert rig.state(late) == "approved"
    rig.now += timedelta(seconds=1)
    assert (rig.state(late), rig.state(rotated), rig.spent_today()) == ("expired", "approved", 3298)
    rig.restart(agent="another key")
    assert [refusal(rig.agent.claim, each, "a") for each in (late, rotated)] == ["not_approved"] * 2
    assert refusal(rig.owner.approve, late) == "too_late"


@pytest.mark.parametrize("ending", ["approve", "deny", "cancel", "expire"])
def test_a_picture_is_deleted_once_decided(rig, ending):
    asked = rig.agent.ask(question(), PICTURE).id
    assert rig.sees.picture(asked) == PICTURE
    if ending == "expire":
        rig.now += timedelta(hours=1)
        rig.register.sweep()
    else:
        getattr(rig.agent if ending == "cancel" else rig.owner, ending)(asked)
    with rig.purchases.reading() as book:
        assert book.picture(asked) is None


def with_quote(**changes):
    return replace(question(), quote=replace(question().quote, **changes))


@pytest.mark.parametrize(
    ("asked", "picture", "cause"),
    [
        (with_quote(total_cents=1), None, "does not add up as itemised .total_mismatch"),
        (with_quote(items=()), None, "does not add up as itemised .no_items"),
        (replace(with_quote(total_cents=1), proof=Proof.STATED), None, "does not add up as stated"),
        (with_quote(total_cents=None), None, "proves no total"),
        (question(cents=10**13), None, "not an amount"),
        (question("x" * 100_000), None, "quote is over 100 KB"),
        (question(note="x" * 501), None, "note is over 500"),
        (question(merchant="https://shop.example/path"), None, "must be an origin"),
        (question(), PICTURE + bytes(500_000), "picture is over 500 KB"),
        (question(), b"<svg onload=alert(1)>", "PNG or a JPEG"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_question_is_refused_with_its_cause(rig, asked, picture, cause):
    with pytest.raises(InvalidInput, match=cause):
        rig.agent.ask(asked, picture)
    assert rig.sees.newest(1) == []


def test_a_flood_is_refused_even_if_it_is_cancelled_as_it_goes(rig):
    waiting = [rig.agent.ask(question(f"item {n}")).id for n in range(50)]
    assert refusal(rig.agent.ask, question("one more")) == "too_many"
    assert rig.agent.ask(question("item 0")).id == waiting[0]
    for n, asked in enumerate(waiting):
        rig.agent.cancel(asked)
        rig.agent.cancel(rig.agent.ask(question(f"other {n}")).id)
    assert refusal(rig.agent.ask, question("one more")) == "too_many"
    rig.now += timedelta(minutes=11)
    assert rig.agent.ask(question("one more")).state == "asked"


@pytest.mark.parametrize(("ending", "is_news"), [("denied", True), ("card", True), ("ordered", False)])
def test_another_total_is_a_new_question_unless_the_order_has_gone(rig, ending, is_news):
    first = rig.approved()
    {"denied": rig.owner.deny, "card": rig.pay, "ordered": lambda _: order(rig.agent, first)}[ending](first)
    assert (rig.agent.ask(question(fee=490)).id != first) is is_news
