"""The state machine under seeded schedules. `scripts/schedules` runs ten thousand."""

from copy import deepcopy
from dataclasses import replace

import pytest

from support.schedules import simulate
from upay3food_domain.cards.wire import NoAnswer, NotSent, Unknown
from upay3food_domain.checkout.machine import (
    card_call,
    delivering,
    holding,
    inputs as i,
    notices,
    one_pass,
    resends,
    routing,
    table,
    watching,
)
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Settings, State
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse
from upay3food_domain.ledger import card_rules, order_rules
from upay3food_domain.ledger.card_rules import InjectionState, Move

pytestmark = pytest.mark.no_cover

ORDERS = {"habit": "press", "guards": 1}
CARDS = {"habit": "type_a_card", "has_an_owner": False, "guards": 3}
STRAYS = {"habit": "order_by_a_free_press", "has_an_owner": False, "guards": 1}
HURRIED = {"habit": "press", "guards": 1, "interruptions": 0.3}


def test_no_schedule_breaks_a_promise_and_the_schedules_reach_every_row():
    seen = simulate(range(300)) + simulate(range(150), **HURRIED)
    unreached = [row[:2] for row in table.ROWS if not any(seen[row[0], kind] for kind in row[1])]
    assert unreached == []
    of_note = ("an order was placed by a retry", "crash while ordering", "unapproved order", "a card went")
    assert min(seen[what] for what in (*of_note, "the owner made it denied", "total_changed")) >= 5


def test_a_step_changes_nothing_that_it_is_given_and_gives_the_same_twice(monkeypatch):
    step = table.step

    def checked(state, event, now):
        before, result = deepcopy(state), step(state, event, now)
        assert (state, step(state, event, now)) == (before, result)
        return result

    monkeypatch.setattr(table, "step", checked)
    simulate(range(3))


def test_an_input_or_a_next_state_that_the_table_does_not_list_is_an_error(monkeypatch):
    state, _ = table.step(State(Settings(timeout=1)), i.Arrived("1"), 0)
    with pytest.raises(table.IllegalTransition, match="EXAMINING takes no Superseded"):
        table.step(state, i.Superseded("1"), 0)
    monkeypatch.setitem(table.TABLE, (Stage.EXAMINING, i.TimerDue), table.Row(holding.timed_out, frozenset()))
    with pytest.raises(table.IllegalTransition, match="cannot lead from EXAMINING to DONE"):
        table.step(state, i.TimerDue("1"), 0)


def hearing(kind, **instead):
    def answered(turn, call, said):
        card_call.answered(turn, call, replace(said, **instead) if isinstance(said.outcome, kind) else said)

    return answered


def letting_go(turn, held, _):
    notices.release_unwatched(turn, held)


def forgetting(turn, held, _):
    turn.move(held, Stage.DONE)


def failing_and_keeping(turn, held, event):
    holding.timed_out(turn, held, event)
    turn.move(held, held.stage, wake_at=turn.now + 1)


def forgetting_the_doubt(turn, call, due):
    card_call.try_again(turn, replace(call, doubt=None), due)


def going_unbooked(turn, held, error):
    if held.facts.press and not held.order:
        delivering.begin(turn, held)
    else:
        holding.failed(turn, held, error)


def doubt_is_a_rejection(turn, order, said):
    is_doubt = said.response.kind is ResponseKind.IN_DOUBT
    watching.shop_answered(
        turn, order, replace(said, response=ShopResponse(ResponseKind.REJECTED)) if is_doubt else said
    )


@pytest.mark.parametrize(
    ("stage", "event", "rule", "traits", "broken"),
    [
        (Stage.EXAMINING, i.Failed, letting_go, {}, "placeholder was delivered|unapproved"),
        (Stage.AWAITING_OWNER, i.Closing, forgetting, HURRIED | {"has_an_owner": True}, "stayed held"),
        (Stage.READING, i.TimerDue, failing_and_keeping, {}, "settled twice"),
        (Stage.BOOKING, i.Failed, going_unbooked, {}, "no approval in force|placed twice|not sent|unused"),
        (
            Stage.CALLING,
            i.RelayAnswered,
            hearing(NoAnswer, outcome=NotSent()),
            CARDS,
            "called not sent|sent twice",
        ),
        (Stage.CALLING, i.RelayAnswered, hearing(Unknown, outcome=NoAnswer()), CARDS, "after `unknown`"),
        (Stage.CALLING, i.RelayAnswered, hearing(object, echoes=False), CARDS, "given the placeholder"),
        (Stage.BACKING_OFF, i.TimerDue, forgetting_the_doubt, CARDS, "called not sent|sent twice"),
        (Stage.WATCHING, i.ShopAnswered, doubt_is_a_rejection, ORDERS, "placed twice|called not sent"),
    ],
)
def test_the_schedules_notice_a_wrong_row(monkeypatch, stage, event, rule, traits, broken):
    monkeypatch.setitem(table.TABLE, (stage, event), table.Row(rule, frozenset(Stage)))
    with pytest.raises(AssertionError, match=broken):
        simulate(range(2000), **traits)


@pytest.mark.parametrize(
    ("place", "name", "bug", "traits", "broken"),
    [
        (one_pass, "is_later_step", lambda order, _: order.stage is Stage.OPEN, ORDERS, "placed twice"),
        (routing, "_passes_the_check", lambda *_: True, ORDERS, "total that was not approved"),
        (resends, "forbidden_resend", lambda *_: None, ORDERS, "placed twice|unapproved"),
        (resends, "is_a_retry", lambda *_: False, ORDERS, "unapproved|had ended"),
        (order_rules, "bar_to_ordering", lambda *_: None, {"has_an_owner": False}, "placed twice"),
        (State, "is_paused", False, STRAYS, "while paused"),
        (card_rules._MOVES, InjectionState.IN_FLIGHT, (Move.SHARE, Move.SEND), CARDS, "sent twice"),
        (card_rules._MOVES, InjectionState.UNANSWERED, (Move.SEND, Move.SEND), CARDS, "sent twice"),
    ],
)
def test_the_schedules_notice_a_wrong_rule(monkeypatch, place, name, bug, traits, broken):
    (monkeypatch.setitem if isinstance(place, dict) else monkeypatch.setattr)(place, name, bug)
    with pytest.raises(AssertionError, match=broken):
        simulate(range(2000), **traits)
