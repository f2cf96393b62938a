"""A card's flight: claim a place in the ledger, post to the relay, and try again where that is safe."""

from dataclasses import replace

from upay3food_domain.cards.wire import NoAnswer, NotSent, RefusalReason, Refused, RelayOutcome
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.order_rules import bar_to_ordering
from upay3food_domain.paying.core import card_and_order, notices
from upay3food_domain.paying.core.changes import RENEW_SECONDS, Record, Renew
from upay3food_domain.paying.core.effects import Alarm, Consult, Post
from upay3food_domain.paying.core.inputs import (
    NOBODY,
    Broke,
    Due,
    Input,
    LeaseDue,
    LedgerFailed,
    LedgerSaid,
    RelaySaid,
)
from upay3food_domain.paying.core.landing import land
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import POLL_SECONDS, Flight, Held
from upay3food_domain.paying.core.turn import Turn

_BACK_OFF_SECONDS = (0.25, 0.5, 1.0, 2.0, 4.0)


def flight_to_share(turn: Turn, held: Held) -> Flight | None:
    """Identical requests share one call, once that call is sure to be made."""
    made = (flight for flight in turn.flights() if flight.stage is not Stage.CLAIMING)
    return next((flight for flight in made if flight.maker.key_hash == held.key_hash), None)


def claim(turn: Turn, held: Held) -> None:
    flight = Flight(id=f"{held.id} flight", maker=held)
    turn.put(held, stage=Stage.ABOARD, flight=flight.id)
    turn.put(flight, Consult(flight.id, held.ref, notices.claim_for(held)))


def claimed(turn: Turn, flight: Flight, said: LedgerSaid) -> None:
    is_written = any(each.id == (flight.order_attempt or flight.maker.id) for each in said.entry.attempts)
    if flight.order_attempt and not is_written:
        _withdraw(turn, flight, bar_to_ordering(said.entry, said.now) or FailureReason.ALREADY_ORDERED)
    elif not is_written:
        turn.drop(flight)
        for held in turn.aboard(flight):
            turn.put(held, Alarm(POLL_SECONDS, Due(held.id)), stage=Stage.WAITING, flight=None)
    elif turn.closed or not turn.aboard(flight):
        # Something was failed while the claim was being written, and may have been reported as not sent.
        _withdraw(turn, flight, FailureReason.DETACHED)
    elif card_and_order.is_unbooked(turn, flight):
        card_and_order.book(turn, flight)
    else:
        for twin in turn.held():
            if twin.stage is Stage.WAITING and twin.key_hash == flight.maker.key_hash:
                turn.put(twin, stage=Stage.ABOARD, flight=flight.id)
        turn.do(Alarm(RENEW_SECONDS, LeaseDue(flight.id)))
        _post(turn, flight)


def not_claimed(turn: Turn, flight: Flight, error: LedgerFailed) -> None:
    _withdraw(turn, flight, error.reason, error.cause)


def claim_broke(turn: Turn, flight: Flight, fault: Broke) -> None:
    _withdraw(turn, flight, FailureReason.INTERNAL_ERROR, fault.cause)


def renew(turn: Turn, flight: Flight, due: Input) -> None:
    # A lease that cannot be renewed runs out into doubt, which is safe.
    if not flight.given_up:
        turn.do(Consult(NOBODY, flight.maker.ref, Renew(flight.maker.id)), Alarm(RENEW_SECONDS, due))
        if flight.order_attempt:
            turn.do(Consult(NOBODY, turn.terms.order_ref, Renew(flight.order_attempt)))


def answered(turn: Turn, flight: Flight, said: RelaySaid) -> None:
    doubt = said.outcome if card_rules.leaves_doubt(said.outcome) else flight.doubt
    flight = replace(flight, last=said.outcome, doubt=doubt)
    if turn.terms.retry and _is_passing(said.outcome) and turn.aboard(flight) and not turn.closed:
        pause = _BACK_OFF_SECONDS[min(flight.tries, len(_BACK_OFF_SECONDS)) - 1]
        turn.put(flight, Alarm(pause, Due(flight.id)), stage=Stage.BACKING_OFF)
    else:
        land(turn, flight, echoes=said.echoes)


def post_broke(turn: Turn, flight: Flight, fault: Broke) -> None:
    answered(turn, flight, RelaySaid(flight.id, NoAnswer(f"the call raised {fault.cause}", lasting=True)))


def try_again(turn: Turn, flight: Flight, _: Input) -> None:
    if turn.closed:
        land(turn, flight)
    else:
        _post(turn, flight)


def deserted(turn: Turn, flight: Flight, _: Input | None = None) -> None:
    """Nobody is aboard any more. A call that is on its way goes on, and no other follows it."""
    if flight.stage is Stage.BACKING_OFF:
        land(turn, flight, quietly=True)
    elif flight.stage is Stage.CLAIMING:
        turn.knowledge = turn.knowledge.having_ended(flight.maker.ref, Record(flight.maker.id, NotSent()))
        turn.put(flight)
    else:
        turn.put(flight)


def give_up(turn: Turn, flight: Flight, _: Input) -> None:
    """Written as unanswered, so that a restart need not wait for the lease. A late answer still counts."""
    if not flight.given_up:
        turn.put(flight, given_up=True, awaited=False)
        _record(turn, flight, NoAnswer(), f"{flight.id} given up")


def trouble(flight: Flight) -> str | None:
    """Why the last try failed, for people."""
    if isinstance(flight.last, Refused):
        return f"the relay answered {flight.last.reason}"
    return flight.last.cause if isinstance(flight.last, NotSent | NoAnswer) else None


def _post(turn: Turn, flight: Flight) -> None:
    post = Post(flight.id, turn.aboard(flight)[0].id, flight.maker.page_origin or "")
    turn.put(flight, post, stage=Stage.POSTING, tries=flight.tries + 1)


def _withdraw(turn: Turn, flight: Flight, reason: FailureReason, cause: str | None = None) -> None:
    turn.drop(flight)
    _record(turn, flight, NotSent(), f"{flight.id} withdrawn")
    for held in turn.aboard(flight):
        notices.fail(turn, held, reason, cause)


def _record(turn: Turn, flight: Flight, outcome: NotSent | NoAnswer, name: str) -> None:
    notices.go_on(turn, notices.record(turn, flight.maker.ref, Record(flight.maker.id, outcome), name))
    card_and_order.conclude(turn, flight, outcome, name)


def _is_passing(outcome: RelayOutcome) -> bool:
    if isinstance(outcome, NotSent | NoAnswer):
        return not outcome.lasting
    return isinstance(outcome, Refused) and outcome.reason == RefusalReason.RELAY_IN_PROGRESS
