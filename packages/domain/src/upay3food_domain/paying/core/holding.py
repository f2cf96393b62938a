"""A held request, from its pause until it is failed or leaves with a flight or a placing."""

from dataclasses import replace

from upay3food_domain.checkout.events import RequestPaused
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.card_rules import Move
from upay3food_domain.paying.core import flying, ordering
from upay3food_domain.paying.core.effects import Alarm, Consult, ReadPage, Report
from upay3food_domain.paying.core.inputs import (
    Broke,
    Due,
    Examined,
    Input,
    LedgerFailed,
    LedgerSaid,
    PageRead,
)
from upay3food_domain.paying.core.notices import fail, let_go
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import POLL_SECONDS, Held
from upay3food_domain.paying.core.turn import Turn


def examined(turn: Turn, held: Held, found: Examined) -> None:
    held = replace(
        held,
        ref=turn.terms.order_ref if found.order else held.ref,
        destination=found.destination,
        page_origin=found.page_origin,
        key_hash=found.key_hash,
        objection=found.objection,
        rehearsal=found.rehearsal,
        order=found.order,
        as_an_order=found.as_an_order,
        is_checked_again=found.is_checked_again,
    )
    if held.order and ordering.places_nothing(turn, held, held.order):
        let_go(turn, held)
        return
    if not ordering.goes_with(turn, held):
        turn.do(Report(_paused(turn, held)))
    if turn.closed and not held.order:
        fail(turn, held, FailureReason.DETACHED)
    elif turn.terms.dry_run:
        _read(turn, held)
    elif held.objection and not (held.order and held.order.is_navigation):
        fail(turn, held, held.objection)
    else:
        ask(turn, held)


def _paused(turn: Turn, held: Held) -> RequestPaused:
    return RequestPaused(
        injection_ref=turn.terms.injection_ref,
        destination=held.destination,
        page_origin=held.page_origin,
        is_order=held.order is not None,
    )


def _read(turn: Turn, held: Held) -> None:
    turn.put(held, ReadPage(held.id, or_earlier=held.is_checked_again), stage=Stage.READING)


def ask(turn: Turn, held: Held, _: Input | None = None) -> None:
    turn.put(held, Consult(held.id, held.ref), stage=Stage.ASKING)


def page_read(turn: Turn, held: Held, read: PageRead) -> None:
    held = replace(held, check=read.check)
    if held.rehearsal is None:
        ask(turn, held)
    elif held.order and ordering.places_nothing(turn, held, held.order):
        let_go(turn, held)
    else:
        stop = held.objection or (read.check.objection if turn.terms.approval.checks_total else None)
        fail(turn, replace(held, rehearsal=replace(held.rehearsal, would_fail=stop)), FailureReason.DRY_RUN)


def decide(turn: Turn, held: Held, said: LedgerSaid) -> None:
    if held.order:
        ordering.decide(turn, held, held.order, said)
    else:
        _decide_a_card(turn, held, said)


def _decide_a_card(turn: Turn, held: Held, said: LedgerSaid) -> None:
    entry = turn.knowledge.entry(held.ref)
    move = card_rules.next_move(entry, held.key_hash, said.now)
    is_repeat = move is Move.SHARE or card_rules.was_relayed(entry, held.key_hash)
    must_check = turn.terms.approval.checks_total and not is_repeat
    if turn.closed:
        fail(turn, held, FailureReason.DETACHED)
    elif flight := flying.flight_to_share(turn, held):
        turn.put(held, stage=Stage.ABOARD, flight=flight.id)
    elif move is Move.FAIL:
        fail(turn, held, FailureReason.UNKNOWN)
    elif must_check and held.check is None:
        # The page is read now even if the request must wait, and the ledger is then asked again.
        _read(turn, held)
    elif move is not Move.SEND or turn.flights() or (held.is_final and ordering.is_booking(turn)):
        turn.put(held, Alarm(POLL_SECONDS, Due(held.id)), stage=Stage.WAITING)
    elif must_check and held.check and held.check.objection:
        fail(turn, held, held.check.objection)
    elif held.is_final and not is_repeat and (stop := ordering.objection_to(turn, held, held.as_an_order)):
        fail(turn, held, *stop)
    else:
        flying.claim(turn, held)


def no_ledger(turn: Turn, held: Held, error: LedgerFailed) -> None:
    fail(turn, held, FailureReason.LEDGER_UNAVAILABLE, error.cause)


def broke(turn: Turn, held: Held, fault: Broke) -> None:
    fail(turn, held, FailureReason.INTERNAL_ERROR, fault.cause)


def too_late(turn: Turn, held: Held, _: Input) -> None:
    flight = next((flight for flight in turn.flights() if flight.id == held.flight), None)
    fail(turn, held, FailureReason.TIMEOUT, flying.trouble(flight) if flight else None)
    if flight and not turn.aboard(flight):
        flying.deserted(turn, replace(flight, awaited=False))


def detach(turn: Turn, held: Held, _: Input) -> None:
    """A request that has yet to be examined may be the order of a card that has just gone."""
    may_order = turn.terms.gates_orders and (held.order or held.stage is Stage.EXAMINING)
    if turn.refuses_orders or not may_order:
        fail(turn, held, turn.terms.once_ended)
