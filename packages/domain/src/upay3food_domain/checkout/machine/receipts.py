"""Ends an order's step: records its outcome, reports it to the approver and publishes the receipt."""

from dataclasses import replace
from typing import NamedTuple

from upay3food_domain.checkout.events import Ordered, PaymentEvent
from upay3food_domain.checkout.machine import notices
from upay3food_domain.checkout.machine.effects import OrderReport
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Notice, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.order_step import PLACED_NOTHING, Outcome, Step
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.entries import AttemptStatus
from upay3food_domain.ledger.order_rules import Conclude, order_ref
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.sent import CardSent


class _Report(NamedTuple):
    """How an outcome is reported: to the ledger, to the approver and in the receipt."""

    status: AttemptStatus
    sent: CardSent
    verdict: Verdict


_REPORTS = {
    Outcome.ACCEPTED: _Report(AttemptStatus.ORDERED, CardSent.YES, Verdict.ACCEPTED),
    Outcome.UNCLEAR: _Report(AttemptStatus.NOT_SEEN, CardSent.YES, Verdict.NOT_SEEN),
    Outcome.IN_DOUBT: _Report(AttemptStatus.UNANSWERED, CardSent.MAYBE, Verdict.NOT_SEEN),
    Outcome.REJECTED: _Report(AttemptStatus.REJECTED, CardSent.NO, Verdict.REJECTED),
    Outcome.NOT_SENT: _Report(AttemptStatus.NOT_SENT, CardSent.NO, Verdict.NOT_SEEN),
}


def conclude(turn: Turn, order: OrderAttempt, *, quietly: bool = False) -> None:
    """Report the step's outcome.

    One that placed nothing frees the approval, unless an earlier step may have ordered.
    """
    outcome = order.step.outcome
    is_the_only_step = order.reported is None and not any(step.has_sent for step in order.earlier)
    # A card's own event has said why it did not go.
    has_a_card = order.started_by.facts.is_card or any(request.is_card for request in order.step.sent)
    quietly |= outcome is Outcome.NOT_SENT and has_a_card
    if outcome in PLACED_NOTHING and not is_the_only_step:
        _undo_step(turn, order, outcome, quietly=quietly)
        return
    if outcome is not Outcome.ACCEPTED and any(step.outcome is Outcome.ACCEPTED for step in order.earlier):
        outcome = Outcome.ACCEPTED
    status, sent, _ = _REPORTS[outcome]
    reason = _failure_reason(outcome, order.step)
    receipt = _receipt(turn, order, outcome)
    stage = (
        Stage.NOT_PLACED
        if sent is CardSent.NO
        else Stage.CONFIRMED
        if order.step.page.confirms
        else Stage.OPEN
    )
    turn.move(order, stage, wake_at=None, reported=receipt if sent is not CardSent.NO else None)
    if order.reported and replace(receipt, status=None) == replace(order.reported, status=None):
        return
    ending = Conclude(
        order.started_by.id, status, receipt.order_number, receipt.confirmed_total, _order_form_hash(order)
    )
    report = OrderReport(
        order.purchase.id, order.started_by.id, sent, None if outcome is Outcome.NOT_SENT else receipt
    )
    notice = notices.ending_notice(
        turn, _notice_id(turn, order), order_ref(order.purchase.id), ending, report
    )
    notices.advance(turn, replace(notice, events=() if quietly else (_event(turn, order, reason, report),)))


def _undo_step(turn: Turn, order: OrderAttempt, outcome: Outcome, *, quietly: bool) -> None:
    """Undo a later step that placed nothing.

    The purchase stays used, but this step's control may be pressed again, and so may the one that opened its
    dialog.
    """
    if not order.earlier:
        # The order has been reported as possibly placed, and only the owner can reverse that.
        turn.move(order, Stage.OPEN, wake_at=None)
        return
    earlier, seen_controls = list(order.earlier), order.seen_controls[:-1]
    while earlier and not earlier[-1].has_sent and len(seen_controls) == len(earlier):
        earlier.pop()
        seen_controls = seen_controls[:-1]
    step = earlier.pop() if earlier else order.earlier[0]
    back = replace(order, step=step, earlier=tuple(earlier), seen_controls=seen_controls, before_undo=order)
    conclude(turn, replace(back.with_failed(*order.step.sent), pressed_an_order_button=False), quietly=True)
    if not quietly:
        failure = notices.failure(
            turn, order.started_by, _failure_reason(outcome, order.step) or FailureReason.UNKNOWN
        )
        notices.advance(turn, Notice(id=_notice_id(turn, order), events=(failure,)))


def _failure_reason(outcome: Outcome, step: Step) -> FailureReason | None:
    match outcome:
        case Outcome.IN_DOUBT:
            return FailureReason.UNKNOWN
        case Outcome.REJECTED:
            return FailureReason.ORDER_REJECTED
        case Outcome.NOT_SENT:
            never_left = {each.response_kind for each in step.sent} == {ResponseKind.NEVER_LEFT}
            return FailureReason.SHOP_UNREACHABLE if never_left else FailureReason.ORDER_NOT_SENT
    return None


def _receipt(turn: Turn, order: OrderAttempt, outcome: Outcome) -> Receipt:
    page, check, is_accepted = (
        order.step.page,
        notices.total_check_of(turn, order.started_by),
        outcome is Outcome.ACCEPTED,
    )
    responses = [step.last_response for step in (order.step, *reversed(order.earlier)) if step.last_response]
    answered = next(
        (each.number for each in responses if each.kind is ResponseKind.ACCEPTED and each.number), None
    )
    # The page shows the number that the buyer knows, while a response may hold an internal one.
    return Receipt(
        verdict=_REPORTS[outcome].verdict,
        status=responses[0].status if responses else None,
        order_number=((page.number if page.confirms else None) or answered) if is_accepted else None,
        approved_total=check.offered if check else None,
        confirmed_total=page.total if page.confirms else None,
        ceiling=None if turn.settings.limits else order.purchase.ceiling,
    )


def _event(
    turn: Turn, order: OrderAttempt, reason: FailureReason | None, report: OrderReport
) -> PaymentEvent:
    if reason:
        failure = notices.failure(turn, order.started_by, reason)
        return replace(failure, order_sent=report.sent, receipt=report.receipt)
    assert report.receipt
    return Ordered(
        **notices.event_fields(turn, order.started_by),
        receipt=report.receipt,
        check=notices.total_check_of(turn, order.started_by),
    )


def _order_form_hash(order: OrderAttempt) -> str | None:
    """The hash of the request that a reload would send again.

    A GET counts only if it led to the confirmation.
    """
    pages = [
        each for each in order.step.sent if each.is_navigation and (each.writes or order.step.page.confirms)
    ]
    return pages[-1].key_hash if pages else None


def _notice_id(turn: Turn, order: OrderAttempt) -> str:
    taken = (f"{order.id} notice {count}" for count in range(len(turn.state.subjects) + 1))
    return next(name for name in taken if name not in turn.state.subjects)
