"""The end of a card's call: what the ledger, the page, the order and the agent are each told."""

from dataclasses import replace
from typing import Any

from upay3food_domain.cards.wire import NoAnswer, NotSent, Refused, Relayed, RelayOutcome, Unknown
from upay3food_domain.checkout.events import CardRelayed, PaymentOutcome, RelayRefused, RequestFailed
from upay3food_domain.checkout.machine import notices, watching
from upay3food_domain.checkout.machine.effects import Answer
from upay3food_domain.checkout.machine.inputs import RelaySaid, ShopSaid
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import CardCall, Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.shop_response import Said, ShopResponse
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.changes import CardAnswer
from upay3food_domain.sent import CardSent


def conclude(turn: Turn, call: CardCall, said: RelaySaid | None = None, *, quietly: bool = False) -> None:
    """The ledger is written before the page is answered, since the page may then send again."""
    outcome, waiting, maker = call.last or NoAnswer(), turn.in_call(call), call.maker
    # A later try that sent nothing says nothing of an earlier one that may have.
    recorded = call.doubt if call.doubt and card_rules.sent_nothing(outcome) else outcome
    notice = notices.recording(turn, f"{call.id} ended", call.purchase.id, CardAnswer(maker.id, recorded))
    for subject in (call, *waiting):
        turn.move(subject, Stage.DONE)
    turn.note_an_outcome()
    events = _events(turn, maker, waiting, recorded if isinstance(outcome, NotSent) else outcome)
    if echoes := said is not None and said.echoes:
        events += [notices.failure(turn, held, FailureReason.PLACEHOLDER_IN_RESPONSE) for held in waiting]
    if waiting:
        given = outcome if isinstance(outcome, Relayed) and not echoes else None
        why = events[-1] if isinstance(events[-1], RequestFailed | RelayRefused) else None
        answer = Answer(notice.id, tuple(held.id for held in waiting), given, why)
        untaken = {held.id: notices.failure(turn, held, FailureReason.FULFIL_FAILED) for held in waiting}
        notice = replace(notice, work=(*notice.work, answer), if_untaken=untaken if given else {})
    if isinstance(outcome, Refused):
        quietly |= (maker.facts.key_hash, outcome.reason) in turn.state.refusals_told
        turn.state.refusals_told |= {(maker.facts.key_hash, outcome.reason)}
    notices.go_on(turn, replace(notice, events=() if quietly else tuple(events)))
    if isinstance(order := turn.state.subjects.get(maker.order or ""), OrderAttempt):
        unheard = ShopResponse(Said.NEVER_LEFT if card_rules.sent_nothing(recorded) else Said.IN_DOUBT)
        is_spent = recorded == Refused("already_relayed") and not maker.facts.is_an_order
        response = (said and said.as_an_order) or (ShopResponse(Said.NEVER_LEFT) if is_spent else unheard)
        watching.shop_said(turn, order, ShopSaid(order.id, maker.id, response))


def _events(turn: Turn, maker: Held, waiting: list[Held], outcome: RelayOutcome) -> list[PaymentOutcome]:
    # An outcome that nobody waits for any more is still news.
    failed, where = waiting or [maker], notices.where(turn, maker)
    match outcome:
        case Relayed(status):
            return [CardRelayed(**where, status=status, check=notices.check_of(turn, maker))]
        case Refused(reason, retryable, request_id):
            details: dict[str, Any] = {"retryable": retryable, "request_id": request_id}
            return [RelayRefused(**where, **details, reason=reason, card_sent=CardSent.NO)]
        case NotSent(cause):
            return [notices.failure(turn, held, FailureReason.RELAY_UNREACHABLE, cause) for held in failed]
        case NoAnswer(cause):
            return [notices.failure(turn, held, FailureReason.TRANSPORT, cause) for held in failed]
        case Unknown():
            return [notices.failure(turn, held, FailureReason.UNKNOWN) for held in failed]
