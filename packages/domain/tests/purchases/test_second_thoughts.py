import contextlib
from datetime import timedelta
from random import Random

import pytest

from support.prices import pix_code
from support.purchases import PurchaseRig, order, question, receipt, refusal, unread
from upay3food_domain import InvalidInput, Money, NoAnswer, Refused, Relayed
from upay3food_domain.purchases.documents import public_document
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.purchases.terms import Terms
from upay3food_domain.sent import CardSent

NOT_SEEN = Receipt(verdict=Verdict.NOT_SEEN)


@pytest.fixture
def rig():
    return PurchaseRig()


def test_taking_back_after_a_press_stops_its_later_steps_and_forgets_nothing(rig):
    order(rig.agent, bought := rig.approved(), NOT_SEEN)
    assert rig.agent.claim(bought, "claim").id == bought
    assert refusal(rig.owner.deny, bought) == "too_late"
    assert refusal(rig.agent.claim, bought, "claim") == "not_approved"
    assert (rig.pay(bought), rig.spent_today()) == (Refused("injection_expired"), 3298)


def test_taking_back_while_the_card_is_going_still_stops_the_order(rig):
    bought = rig.approved()
    rig.answer = lambda: refusal(rig.owner.deny, bought) and Relayed(200)
    rig.pay(bought)
    assert (refusal(rig.agent.claim, bought, "a"), rig.spent_today()) == ("not_approved", 3298)


@pytest.mark.parametrize(("status", "state", "spent"), [(402, "expired", 0), (200, "unknown", 3298)])
def test_a_card_that_no_order_follows_is_freed_if_declined_and_else_a_doubt(rig, status, state, spent):
    rig.answer = lambda: Relayed(status)
    rig.pay(bought := rig.approved())
    rig.now += timedelta(minutes=15)
    assert (rig.spent_today(), rig.state(bought), "doubt" in rig.news) == (spent, state, bool(spent))


@pytest.mark.parametrize(
    ("told", "follows", "why", "spent"),
    [
        (NOT_SEEN, True, "replaces_earlier", 3788),
        (NOT_SEEN, False, "repeat", 7086),
        (None, True, "repeat", 7086),
    ],
)
def test_a_delivered_press_is_replaced_only_by_its_own_later_step_and_never_by_a_rule(
    rig, told, follows, why, spent
):
    rig.owner.set_rules(Rules(up_to_cents=9999, shops=("shop.example",)))
    order(rig.agent, first := rig.agent.ask(question()).id, told)
    second = rig.agent.ask(question(fee=490, follows=first * follows), anew=True)
    assert second.waits_because == (why,)
    rig.owner.approve(second.id)
    assert rig.spent_today() == spent


def test_two_late_fees_after_the_card_and_a_slow_answer_are_still_one_order(rig):
    rig.pay(rig.approved())
    for fee in (100, 490):
        rig.now += timedelta(minutes=1)
        last = rig.agent.ask(question(fee=fee)).id
    rig.now += timedelta(minutes=30)
    rig.owner.approve(last)
    assert rig.spent_today() == 3788


@pytest.mark.parametrize("most", [Money(904, "USD"), None])
def test_an_authorization_with_no_maximum_in_owners_currency_needs_a_value_under_a_limit(rig, most):
    rig.authorize(max_total=most)
    rig.owner.set_rules(Rules(month_cents=5000))
    assert refusal(lambda: rig.authorize(max_total=most)) == "value_needed"
    assert refusal(lambda: rig.authorize(max_total=most, value=Money(5001))) == "over_month_limit"
    for wrong in (Money(0), Money(1, "USD")):
        with pytest.raises(InvalidInput, match="more than zero, and in BRL"):
            rig.authorize(max_total=most, value=wrong)
    rig.authorize(max_total=most, value=Money(5000))
    assert rig.spent_today() == 5000


def test_a_value_grows_with_a_higher_confirmed_total_and_her_word_outranks_both(rig):
    rig.owner.set_rules(Rules(day_cents=9000))
    assert refusal(rig.owner.approve, rig.agent.ask(question()).id, None, None, Money(1)) == "total_fixed"
    rig.owner.approve(bought := rig.agent.ask(question("a", 1000, currency="USD")).id, value=Money(5000))
    order(rig.agent, bought, Receipt(verdict=Verdict.ACCEPTED, confirmed_total=Money(1100, "USD")))
    assert rig.spent_today() == 5500
    assert refusal(lambda: rig.owner.resolve(bought, paid=True, cost=Money(1, "USD"))) == "cost_needed"
    rig.owner.resolve(bought, paid=True, cost=Money(5612))
    rig.agent.report(bought, "claim", CardSent.YES, receipt(confirmed=1))
    assert rig.spent_today() == 5612


def test_correcting_an_old_receipt_changes_its_own_day_and_bars_no_basket(rig):
    order(rig.agent, bought := rig.approved())
    rig.now += timedelta(days=1)
    rig.owner.resolve(bought, paid=True, cost=Money(100))
    rig.owner.resolve(bought, paid=False)
    rig.owner.undo(bought)
    spent = rig.sees.overview(0).spent
    assert (spent.day_cents, spent.month_cents, rig.agent.ask(question()).state) == (0, 100, "asked")


def test_a_denial_is_undone_only_where_that_is_safe(rig):
    late, again, fine = (rig.approved(title) for title in "abc")
    rig.owner.deny(late)
    rig.now += timedelta(minutes=10)
    blind = rig.agent.ask(unread()).id
    for each in (again, fine, blind):
        rig.owner.deny(each)
    rig.agent.ask(question("b"), anew=True)
    refused = [refusal(rig.owner.undo, each) for each in (late, again, blind)]
    assert (refused, rig.owner.undo(fine).state) == (["too_late", "asked_again", "too_late"], "asked")
    assert (refusal(rig.agent.claim, fine, "a"), rig.spent_today()) == ("not_approved", 0)


@pytest.mark.parametrize(
    ("amount", "recurring", "approved", "is_shown"),
    [
        ("32.98", False, None, True),
        ("32.99", False, None, False),
        ("32.98", True, None, False),
        ("32.98", True, "R$ 9 a month", True),
    ],
)
def test_a_pix_code_is_checked_kept_from_the_agent_and_deleted_in_an_hour(
    rig, amount, recurring, approved, is_shown
):
    bought, code = rig.approved(terms=Terms(recurring=approved)), pix_code(amount, recurring=recurring)
    assert refusal(rig.agent.offer_pix, bought, code) == "not_ordered"
    order(rig.agent, bought)
    with pytest.raises(InvalidInput, match="bad_checksum"):
        rig.agent.offer_pix(bought, code[:-4] + "0000")
    assert code not in repr(offered := rig.agent.offer_pix(bought, code)) + repr(public_document(offered))
    assert rig.agent.offer_pix(bought, pix_code("0.01")).pix.code == (code if is_shown else None)
    assert rig.news == ["question", "pix" if is_shown else "pix_withheld"]
    rig.now += timedelta(hours=1)
    rig.register.sweep()
    with rig.purchases.reading() as book:
        assert (book.find(bought).pix, book.unfinished(9)) == (None, [])


@pytest.mark.parametrize("seed", range(15))
def test_no_sequence_lets_anything_go_while_paused_or_taken_back_or_tells_a_thing_twice(rig, seed):
    random, ids, allowed, paused = Random(seed), [rig.approved()], set(), [False]
    allowed.add(ids[0])

    def approve(name):
        was_asked = rig.state(name) == "asked"
        rig.owner.approve(name)
        allowed.update([name] * was_asked)

    def deny(name):
        allowed.discard(name)
        rig.owner.deny(name)

    def go(name):
        cards, rig.answer = len(rig.received), lambda: random.choice([Relayed(200), Relayed(402), NoAnswer()])
        if random.random() < 0.5:
            rig.pay(name)
            assert len(rig.received) == cards or (name in allowed and not paused[0])
        else:
            rig.agent.claim(name, claim := str(random.random()))
            assert (name in allowed, paused[0]) == (True, False)
            rig.agent.report(name, claim, random.choice(list(CardSent)), None)

    def pause(_):
        paused[0] = rig.controls.set_paused(random.random() < 0.3)

    def ask(_):
        ids.append(rig.agent.ask(question(random.choice("ab"), fee=random.randrange(9)), anew=True).id)

    def resolve(name):
        rig.owner.resolve(name, paid=random.random() < 0.5)

    for _ in range(200):
        rig.now += timedelta(seconds=random.randrange(90))
        with contextlib.suppress(PurchaseRefused):
            acts = [ask, ask, approve, approve, go, go, go, deny, pause, resolve, rig.owner.undo]
            random.choice(acts)(random.choice(ids[-2:]))
        rig.register.sweep()
    told = [(each.id, news) for each, news in zip(rig.told, rig.news, strict=True)]
    assert len(told) == len(set(told)) > 0
    assert rig.received
