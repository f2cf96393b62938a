"""The end of a card's flight: what the ledger, the page and the buyer are each told."""

from dataclasses import replace

from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed, RelayOutcome, Unknown
from upay3food_domain.checkout.events import CardRelayed, PaymentOutcome, RelayRefused
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.paying.core import card_and_order, notices
from upay3food_domain.paying.core.changes import Record
from upay3food_domain.paying.core.effects import Tell, Word
from upay3food_domain.paying.core.state import Flight, Held
from upay3food_domain.paying.core.turn import Turn
from upay3food_domain.sent import CardSent


def land(turn: Turn, flight: Flight, *, echoes: bool = False, quietly: bool = False) -> None:
    """The ledger is written before the page is answered, since the page may then send again."""
    outcome, aboard = flight.last or NoAnswer(), turn.aboard(flight)
    # A later try that sent nothing says nothing of an earlier one that may have.
    recorded = flight.doubt if flight.doubt and card_rules.sent_nothing(outcome) else outcome
    notice = notices.record(turn, flight.maker.ref, Record(flight.maker.id, recorded), f"{flight.id} landed")
    turn.drop(flight, *aboard)
    turn.note_an_outcome()
    reports = _reports(turn, flight.maker, aboard, recorded if isinstance(outcome, NotSent) else outcome)
    if echoes:
        reports += [notices.failure(turn, held, FailureReason.PLACEHOLDER_IN_RESPONSE) for held in aboard]
    if aboard:
        word = outcome if isinstance(outcome, Relayed) and not echoes else Word.FAIL
        tell = Tell(
            notice.id, tuple(held.id for held in aboard), word, reports[-1] if word is Word.FAIL else None
        )
        untaken = {held.id: notices.failure(turn, held, FailureReason.FULFIL_FAILED) for held in aboard}
        notice = replace(notice, errands=(*notice.errands, tell), if_untaken=untaken)
    if isinstance(outcome, Refused):
        quietly |= (flight.maker.key_hash, outcome.reason) in turn.refusals_told
        turn.refusals_told |= {(flight.maker.key_hash, outcome.reason)}
    ordered = card_and_order.conclude(turn, flight, recorded, notice.id)
    notices.go_on(turn, replace(notice, reports=(*(() if quietly else reports), *ordered)))


def _reports(turn: Turn, maker: Held, aboard: list[Held], outcome: RelayOutcome) -> list[PaymentOutcome]:
    ref, origin, destination = turn.terms.injection_ref, maker.page_origin, maker.destination
    # An outcome that nobody waits for any more is still news.
    failed = aboard or [maker]
    match outcome:
        case Relayed(status):
            return [
                CardRelayed(
                    injection_ref=ref,
                    destination=destination,
                    page_origin=origin,
                    status=status,
                    check=maker.check,
                )
            ]
        case Refused(reason):
            return [
                RelayRefused(
                    injection_ref=ref,
                    destination=destination,
                    page_origin=origin,
                    reason=reason,
                    card_sent=CardSent.MAYBE,
                    retryable=outcome.retryable,
                    request_id=outcome.request_id,
                )
            ]
        case NotSent(cause):
            return [notices.failure(turn, held, FailureReason.RELAY_UNREACHABLE, cause) for held in failed]
        case NoAnswer(cause):
            return [notices.failure(turn, held, FailureReason.TRANSPORT, cause) for held in failed]
        case Unknown():
            return [notices.failure(turn, held, FailureReason.UNKNOWN) for held in failed]
