"""The core under seeded schedules. `scripts/schedules` runs ten thousand."""

from copy import deepcopy
from dataclasses import replace

import pytest
from upay3food_domain.paying.core import card_and_order, flying, holding, notices, ordering, table, watching
from upay3food_domain.paying.core.inputs import (
    Closing,
    Deadline,
    Due,
    Examined,
    LedgerFailed,
    LedgerSaid,
    PageRead,
    RelaySaid,
    ShopSaid,
)
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.table import TABLE
from upay3food_domain.paying.orders.passage import Passage

from support.order_schedules import OrderWorld
from support.schedules import simulate
from upay3food_domain.cards.wire import NoAnswer, NotSent, Unknown
from upay3food_domain.checkout.shop_response import Said, ShopResponse
from upay3food_domain.ledger import card_rules, order_rules
from upay3food_domain.ledger.card_rules import InjectionState, Move

pytestmark = pytest.mark.no_cover


def test_no_schedule_breaks_a_promise_and_the_schedules_reach_every_rule():
    seen = simulate(range(600)) + simulate(range(600), OrderWorld)
    cells = [(stage, event) for stage, row in TABLE.items() for event in row]
    never_sent = {(Stage.WAITING, table.Broke), (Stage.ABOARD, table.Broke), (Stage.POSTING, table.Broke)}
    assert {cell for cell in cells if not seen[cell]} <= never_sent
    assert min(seen[what] for what in ("CardRelayed", "timeout", "unknown", "crash in flight")) > 10
    assert (
        min(seen[what] for what in ("ordered, accepted", "order already_ordered", "order order_rejected"))
        > 10
    )


def test_a_step_changes_nothing_that_it_is_given_and_gives_the_same_twice(monkeypatch):
    step = table.step

    def checked(state, event):
        before, result = deepcopy(state), step(state, event)
        assert (state, step(state, event)) == (before, result)
        return result

    monkeypatch.setattr(table, "step", checked)
    simulate(range(3), OrderWorld)


def hearing(change):
    return lambda turn, flight, said: flying.answered(turn, flight, change(said))


def taking(kind, instead):
    return hearing(lambda said: replace(said, outcome=instead) if isinstance(said.outcome, kind) else said)


def sending_whatever_has_happened(turn, flight, said):
    closed, turn.closed = turn.closed, False
    flying.claimed(turn, flight, said)
    turn.closed |= closed


def failing_and_keeping(turn, held, event):
    holding.too_late(turn, held, event)
    turn.put(held)


def ignoring_the_total(turn, held, read):
    holding.page_read(turn, held, replace(read, check=replace(read.check, objection=None)))


def forgetting_the_doubt(turn, flight, due):
    flying.try_again(turn, replace(flight, doubt=None), due)


def assuming_the_claim(turn, flight, _):
    if turn.aboard(flight) and not turn.closed:
        flying._post(turn, flight)
    else:
        turn.drop(flight)


@pytest.mark.parametrize(
    ("stage", "event", "rule", "broken"),
    [
        (Stage.EXAMINING, Examined, notices.let_go, "placeholder was delivered"),
        (Stage.ASKING, LedgerFailed, notices.let_go, "placeholder was delivered"),
        (Stage.READING, PageRead, ignoring_the_total, "not approved"),
        (Stage.WAITING, Closing, lambda turn, held, _: turn.drop(held), "stayed paused"),
        (Stage.ABOARD, Deadline, failing_and_keeping, "settled twice|was failed was sent"),
        (Stage.CLAIMING, LedgerSaid, sending_whatever_has_happened, "after the payment had ended"),
        (Stage.CLAIMING, LedgerFailed, assuming_the_claim, "called not sent|sent twice"),
        (Stage.POSTING, RelaySaid, taking(NoAnswer, NotSent()), "called not sent|sent twice"),
        (Stage.POSTING, RelaySaid, taking(Unknown, NoAnswer()), "after `unknown`"),
        (
            Stage.POSTING,
            RelaySaid,
            hearing(lambda said: replace(said, echoes=False)),
            "given the placeholder",
        ),
        (Stage.BACKING_OFF, Due, forgetting_the_doubt, "called not sent|sent twice"),
    ],
)
def test_the_schedules_notice_a_wrong_rule(monkeypatch, stage, event, rule, broken):
    monkeypatch.setitem(TABLE[stage], event, rule)
    with pytest.raises(AssertionError, match=broken):
        simulate(range(600))


@pytest.mark.parametrize(
    ("state", "moves"),
    [
        (InjectionState.IN_FLIGHT, (Move.SHARE, Move.SEND)),
        (InjectionState.UNANSWERED, (Move.SEND, Move.SEND)),
        (InjectionState.UNKNOWN, (Move.SEND, Move.FAIL)),
    ],
)
def test_the_schedules_notice_a_wrong_row_of_the_ledgers_table(monkeypatch, state, moves):
    monkeypatch.setitem(card_rules._MOVES, state, moves)
    with pytest.raises(AssertionError):
        simulate(range(600))


def silence_is_a_rejection(turn, placing, answer):
    is_silence = answer.hearing.said is Said.NOTHING
    watching.heard(
        turn, placing, replace(answer, hearing=ShopResponse(Said.REJECTED)) if is_silence else answer
    )


def ordering_without_the_ledger(turn, placing, _):
    if turn.aboard(placing) and not turn.refuses_orders:
        watching.release(turn, placing, turn.aboard(placing)[0])
    else:
        ordering.not_booked(turn, placing, LedgerFailed("", ""))


def ignoring_an_orders_total(turn, held, read):
    (ignoring_the_total if held.order else holding.page_read)(turn, held, read)


@pytest.mark.parametrize(
    ("place", "name", "bug", "broken"),
    [
        (TABLE[Stage.READING], PageRead, ignoring_an_orders_total, "not approved"),
        (TABLE[Stage.BOOKING], LedgerFailed, ordering_without_the_ledger, "placed twice|called not sent"),
        (TABLE[Stage.WATCHING], ShopSaid, silence_is_a_rejection, "placed twice|called not sent"),
        (Passage, "admits", lambda *_, **__: True, "placed twice|unwatched|called not sent"),
        (card_and_order, "is_unbooked", lambda *_: False, "placed twice|called not sent"),
        (Passage, "is_trailed_by", lambda *_: True, "unwatched"),
        (
            order_rules,
            "booked",
            lambda entry, new, _: replace(entry, attempts=(*entry.attempts, new)),
            "placed twice",
        ),
    ],
)
def test_the_schedules_notice_a_wrong_rule_for_orders(monkeypatch, place, name, bug, broken):
    (monkeypatch.setitem if isinstance(place, dict) else monkeypatch.setattr)(place, name, bug)
    with pytest.raises(AssertionError, match=broken):
        simulate(range(2000), OrderWorld)
