import contextlib
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from support.purchases import PurchaseRig, order, question, receipt
from upay3food_domain import InvalidInput
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.reading.quote import Proof
from upay3food_domain.result import plain
from upay3food_domain.sent import CardSent
from upay3food_relay.owner_bodies import RulesBody

RULES = Rules(up_to_cents=4000, shops=("shop.example",), day_cents=7000, month_cents=10_000)


@pytest.fixture
def rig():
    rig = PurchaseRig()
    rig.owner.set_rules(RULES)
    return rig


@pytest.mark.parametrize(
    ("asked", "waits_because"),
    [
        (question(cents=4000), ()),
        (question(proof=Proof.SUMMED), ()),
        (question(cents=4001), ("above_rule",)),
        (question(merchant="http://shop.example"), ("no_rule",)),
        (question(currency="USD"), ("other_currency",)),
        (question(proof=Proof.STATED), ("stated_total",)),
        (replace(question(), quote=replace(question().quote, assumed=("currency",))), ("assumed_currency",)),
    ],
)
def test_a_rule_approves_only_what_it_names(rig, asked, waits_because):
    purchase = rig.agent.ask(asked)
    assert purchase.waits_because == waits_because
    assert (purchase.state, purchase.approved_by) == (
        ("asked", None) if waits_because else ("approved", "rule")
    )


@pytest.mark.parametrize(("minutes", "state"), [(9, "asked"), (10, "approved")])
def test_a_repeat_within_ten_minutes_waits_for_a_person(rig, minutes, state):
    order(rig.agent, rig.agent.ask(question()).id)
    rig.now += timedelta(minutes=minutes)
    assert rig.agent.ask(question(), anew=True).state == state


def test_a_limit_stops_the_rule_and_the_owner_until_she_raises_it(rig):
    *_, third = (rig.agent.ask(question(title)) for title in "abc")
    assert (third.state, third.waits_because) == ("asked", ("over_day_limit",))
    with pytest.raises(PurchaseRefused, match="the day's limit"):
        rig.owner.approve(third.id)
    rig.owner.set_rules(replace(RULES, day_cents=None))
    assert rig.sees.newest(1)[0].waits_because == ()
    assert rig.owner.approve(third.id).state == "approved"
    assert rig.agent.ask(question("d")).waits_because == ("over_month_limit",)


def test_a_late_fee_is_not_counted_on_top_of_the_approval_that_it_replaces(rig):
    rig.agent.ask(question(cents=3900))
    assert (rig.agent.ask(question(cents=3900, fee=100)).state, rig.spent_today()) == ("approved", 4000)


def test_a_higher_confirmed_total_is_what_counts(rig):
    order(rig.agent, rig.agent.ask(question()).id, receipt(confirmed=5000))
    assert rig.spent_today() == 5000


def test_days_and_months_begin_at_the_owners_midnight(rig):
    rig.owner.set_rules(replace(RULES, utc_offset_minutes=-180))
    rig.now = datetime(2026, 3, 31, 23, tzinfo=UTC)
    order(rig.agent, rig.agent.ask(question()).id)
    spent = []
    for hour in (2, 3):
        rig.now = datetime(2026, 4, 1, hour, tzinfo=UTC)
        spent.append(rig.sees.overview(0).spent.month_cents)
    assert spent == [3298, 0]


def test_rules_are_read_as_people_type_them():
    typed = {
        "currency": " brl",
        "up_to": "R$ 40,00",
        "day": "70",
        "month": "",
        "shops": ["Shop.example/cart"],
    }
    assert RulesBody(**typed).rules() == replace(RULES, month_cents=None)
    assert RulesBody(**plain(RULES)).rules() == RULES
    for wrong in ({"day": "$5"}, {"day": "-1"}, {"currency": "XYZ"}, {"shops": ["a b"]}):
        with pytest.raises(InvalidInput):
            RulesBody(**typed | wrong).rules()


@pytest.mark.parametrize("seed", range(20))
def test_no_sequence_of_calls_passes_the_limit_or_uses_an_approval_twice(rig, seed):
    random, ids, orders = Random(seed), [rig.agent.ask(question()).id], {}

    def place(purchase_id):
        rig.agent.claim(purchase_id, claim := str(random.random()))
        sent = random.choice(list(CardSent))
        if sent is not CardSent.NO:
            assert purchase_id not in orders
            orders[purchase_id] = rig.agent.find(purchase_id).question.total.cents
        rig.agent.report(purchase_id, claim, sent, None)

    def ask(_):
        ids.append(rig.agent.ask(question(random.choice("abc"), random.randrange(1, 5000)), anew=True).id)

    for _ in range(150):
        rig.now += timedelta(seconds=random.randrange(120))
        act = random.choice([ask, ask, place, place, rig.owner.approve, rig.owner.deny, rig.agent.cancel])
        with contextlib.suppress(PurchaseRefused):
            act(random.choice(ids[-4:]))
        assert sum(orders.values()) <= rig.spent_today() <= RULES.day_cents
    assert orders
