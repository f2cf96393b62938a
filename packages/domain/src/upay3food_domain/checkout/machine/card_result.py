"""Ends a card call: records its result, answers the page, updates the order and publishes the events."""

from dataclasses import replace
from typing import Any

from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed, RelayOutcome, Unknown
from upay3food_domain.checkout.events import CardRelayed, PaymentOutcome, RelayRefused, RequestFailed
from upay3food_domain.checkout.machine import notices, watching
from upay3food_domain.checkout.machine.effects import FulfilOrFail
from upay3food_domain.checkout.machine.inputs import RelayAnswered, ShopAnswered
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import CardCall, Held, Notice, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.changes import CardAnswer
from upay3food_domain.sent import CardSent


def conclude(
    turn: Turn, call: CardCall, answer: RelayAnswered | None = None, *, quietly: bool = False
) -> None:
    """End the call. The ledger is written first, since the page may send again as soon as it is answered."""
    outcome, waiting, first = call.last or NoAnswer(), turn.in_call(call), call.started_by
    # A later try that sent nothing does not clear the doubt about an earlier one.
    recorded = call.doubt if call.doubt and card_rules.sent_nothing(outcome) else outcome
    notice = notices.ending_notice(turn, f"{call.id} ended", call.purchase.id, CardAnswer(first.id, recorded))
    for subject in (call, *waiting):
        turn.move(subject, Stage.DONE)
    turn.note_an_outcome()
    events = _events(turn, first, waiting, recorded if isinstance(outcome, NotSent) else outcome)
    if echoes := answer is not None and answer.echoes:
        events += [notices.failure(turn, held, FailureReason.PLACEHOLDER_IN_RESPONSE) for held in waiting]
    if waiting:
        response = outcome if isinstance(outcome, Relayed) and not echoes else None
        notice = _also_settling(turn, notice, waiting, response, events[-1])
    if isinstance(outcome, Refused):
        quietly |= (first.facts.key_hash, outcome.reason) in turn.state.refusals_published
        turn.state.refusals_published |= {(first.facts.key_hash, outcome.reason)}
    notices.advance(turn, replace(notice, events=() if quietly else tuple(events)))
    if isinstance(order := turn.state.subjects.get(first.order or ""), OrderAttempt):
        for_the_order = (answer and answer.order_response) or _without_a_response(first, recorded)
        watching.shop_answered(turn, order, ShopAnswered(order.id, first.id, for_the_order))


def _also_settling(
    turn: Turn, notice: Notice, waiting: list[Held], response: Relayed | None, event: PaymentOutcome
) -> Notice:
    """The notice with one more effect, which gives the waiting requests the response or fails them."""
    why = event if isinstance(event, RequestFailed | RelayRefused) else None
    settle = FulfilOrFail(notice.id, tuple(held.id for held in waiting), response, why)
    missed = {held.id: notices.failure(turn, held, FailureReason.FULFIL_FAILED) for held in waiting}
    return replace(notice, work=(*notice.work, settle), if_not_fulfilled=missed if response else {})


def _without_a_response(first: Held, outcome: RelayOutcome) -> ShopResponse:
    """What a call that brought no response from the processor means for its order."""
    is_a_second_token = outcome == Refused("already_relayed") and not first.facts.is_an_order
    sent_nothing = is_a_second_token or card_rules.sent_nothing(outcome)
    return ShopResponse(ResponseKind.NEVER_LEFT if sent_nothing else ResponseKind.IN_DOUBT)


def _events(turn: Turn, first: Held, waiting: list[Held], outcome: RelayOutcome) -> list[PaymentOutcome]:
    # The outcome is published even if no request waits for it any more.
    failed, fields = waiting or [first], notices.event_fields(turn, first)
    match outcome:
        case Relayed(status):
            return [CardRelayed(**fields, status=status, check=notices.total_check_of(turn, first))]
        case Refused(reason, retryable, request_id):
            details: dict[str, Any] = {"retryable": retryable, "request_id": request_id}
            return [RelayRefused(**fields, **details, reason=reason, card_sent=CardSent.NO)]
        case NotSent(cause):
            return [notices.failure(turn, held, FailureReason.RELAY_UNREACHABLE, cause) for held in failed]
        case NoAnswer(cause):
            return [notices.failure(turn, held, FailureReason.TRANSPORT, cause) for held in failed]
        case Unknown():
            return [notices.failure(turn, held, FailureReason.UNKNOWN) for held in failed]
