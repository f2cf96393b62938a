"""Carries out a decision: answers the browser, writes the ledger, and then publishes the events."""

from dataclasses import replace
from typing import Any

from upay3food_domain.cards.wire import NotSent
from upay3food_domain.checkout.events import (
    CardRelayed,
    Ordered,
    PaymentEvent,
    RelayRefused,
    RequestFailed,
    RequestPaused,
)
from upay3food_domain.checkout.machine.effects import FulfilOrFail, OrderReport, Publish, Record, Release
from upay3food_domain.checkout.machine.inputs import NOBODY, Input, RequestsSettled
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, Notice
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.checkout.total_check import Approval, TotalCheck
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.ledger.changes import Block, CardAnswer, Claim, Ending
from upay3food_domain.ledger.entries import AttemptStatus
from upay3food_domain.ledger.order_rules import Conclude, order_ref
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent

LEDGER_WAIT_SECONDS = 2.0
_NOT_WORTH_A_RECORD = (FailureReason.DETACHED, FailureReason.LEDGER_UNAVAILABLE)


def announce(turn: Turn, held: Held) -> Held:
    """Publish that it is held, once."""
    if not held.is_announced:
        turn.do(Publish(RequestPaused(**event_fields(turn, held), is_order=not held.facts.is_card)))
    return replace(held, is_announced=True)


def fail(turn: Turn, held: Held, reason: FailureReason, cause: Detail | None = None) -> None:
    """Fail a held press or request. The browser is told first, so a stalled ledger cannot keep it paused."""
    name, purchase, event = f"{held.id} failed", purchase_of(turn, held), failure(turn, held, reason, cause)
    work: list[FulfilOrFail | Record] = [FulfilOrFail(name, (held.id,), why=event)]
    if purchase and not turn.settings.dry_run:
        is_worth_a_record = held.call is None and reason not in _NOT_WORTH_A_RECORD
        ref = purchase if held.facts.is_card else order_ref(purchase)
        work.append(
            Record(name, ref, Block(claim_for(turn, held), reason.value) if is_worth_a_record else None)
        )
    announce(turn, held)
    mark_not_sent(turn, held)
    turn.note_an_outcome()
    advance(turn, Notice(id=name, work=tuple(work), events=(event,)))


def mark_not_sent(turn: Turn, held: Held) -> None:
    """Finish with a held subject, and note it in its tab's order, since the page may retry the request."""
    turn.move(held, Stage.DONE)
    if held.facts.press or (order := turn.state.order_in(held.facts.visit)) is None:
        return
    request, is_watching = held.as_sent(turn.now, ResponseKind.NEVER_LEFT), order.stage is Stage.WATCHING
    if is_watching and request.is_card and not any(each.is_card for each in order.step.sent):
        # A press whose card request was stopped has placed no order.
        turn.move(order, order.stage, step=order.step.with_request(request), active_at=turn.now)
    elif is_watching or not held.facts.follows_a_free_press:
        turn.move(order.with_failed(request), order.stage)


def release_unwatched(turn: Turn, held: Held) -> None:
    """Send a press or a request that belongs to no order."""
    turn.move(held, Stage.DONE, Release(NOBODY, held.id))


def ending_notice(
    turn: Turn, name: str, ref: str, ending: Ending, report: OrderReport | None = None
) -> Notice:
    """A notice that records how an attempt ended.

    The state knows it at once, even if the ledger write fails.
    """
    turn.state.ledger = turn.state.ledger.having_ended(ref, ending)
    frees = report is not None and report.sent is CardSent.NO
    return Notice(id=name, work=(Record(name, ref, ending, report),), frees_an_approval=frees)


def withdrawal_notice(turn: Turn, held: Held, stage: Stage) -> Notice:
    """A notice that undoes the claim which was made in `stage`, and records it as not sent."""
    purchase, name = purchase_of(turn, held), f"{held.id} taken back"
    if stage is Stage.CLAIMING:
        return ending_notice(turn, name, purchase, CardAnswer(held.id, NotSent()))
    if held.order:
        return Notice(id=name)
    ending, report = Conclude(held.id, AttemptStatus.NOT_SENT), OrderReport(purchase, held.id, CardSent.NO)
    return ending_notice(turn, name, order_ref(purchase), ending, report)


def advance(turn: Turn, notice: Notice, _: Input | None = None) -> None:
    """Start the notice's next effect, or publish its events if none is left."""
    match notice.work:
        case (FulfilOrFail() as answer, *later):
            turn.move(notice, Stage.ANSWERING, answer, work=tuple(later), wake_at=None)
        case (Record() as record, *later):
            limit = turn.now + LEDGER_WAIT_SECONDS
            turn.move(notice, Stage.RECORDING, record, work=tuple(later), recording=record, wake_at=limit)
        case _:
            turn.move(
                notice, Stage.DONE, *(Publish(_with_ledger_status(turn, event)) for event in notice.events)
            )


def requests_settled(turn: Turn, notice: Notice, settled: RequestsSettled) -> None:
    more = [
        notice.if_not_fulfilled[request]
        for request in settled.not_fulfilled
        if request in notice.if_not_fulfilled
    ]
    advance(turn, replace(notice, events=(*notice.events, *more)))


def settle_before_recording(turn: Turn, notice: Notice, _: Input) -> None:
    """When the payment closes, settle a request that is still paused without waiting for the ledger."""
    if notice.work and notice.recording:
        advance(turn, replace(notice, work=(*notice.work, notice.recording)))


def failure(turn: Turn, held: Held, reason: FailureReason, cause: Detail | None = None) -> RequestFailed:
    purchase, limits = held.purchase, turn.settings.limits
    return RequestFailed(
        **event_fields(turn, held),
        reason=reason,
        cause=cause or None,
        card_sent=purchase.card if purchase else CardSent.NO,
        order_sent=None if held.facts.is_card else purchase.order if purchase else CardSent.NO,
        purchase_state=purchase.state if purchase else None,
        merchant=limits.merchant if limits else purchase.question.merchant if purchase else None,
        check=total_check_of(turn, held),
        dry_run_result=held.facts.dry_run_result,
    )


def purchase_of(turn: Turn, held: Held) -> str:
    """The id of its purchase, or "" if it has none yet."""
    return held.purchase.id if held.purchase else turn.settings.purchase


def event_fields(turn: Turn, held: Held) -> dict[str, Any]:
    """The fields that every event about a press or a request has."""
    facts, ref = held.facts, purchase_of(turn, held)
    return {"injection_ref": ref, "destination": facts.destination, "page_origin": facts.page_origin}


def total_check_of(turn: Turn, held: Held) -> TotalCheck | None:
    if held.page is None:
        return None
    total = held.purchase.total if held.purchase else None
    return held.page.checked_against(
        turn.settings.limits or Approval(max_total=total, min_proof=Proof.STATED)
    )


def claim_for(turn: Turn, held: Held) -> Claim:
    check = total_check_of(turn, held)
    return Claim(
        id=held.id,
        key_hash=held.facts.key_hash,
        merchant=held.facts.page_origin or "",
        destination=held.facts.destination or "",
        total=check.offered if check else None,
    )


def _with_ledger_status(turn: Turn, event: PaymentEvent) -> PaymentEvent:
    """The event with `card_sent` and `order_sent` updated from the ledger.

    Where the ledger has nothing, the approver's word stays, since another machine has its own ledger.
    """
    if not isinstance(event, RequestFailed | RelayRefused | CardRelayed | Ordered):
        return event
    ledger, ref = turn.state.ledger, event.injection_ref
    if isinstance(event, RequestFailed) and event.order_sent:
        event = replace(event, order_sent=_ledger_first(event.order_sent, ledger.sent(order_ref(ref))))
    return replace(event, card_sent=_ledger_first(event.card_sent, ledger.sent(ref)))


def _ledger_first(reported: CardSent, recorded: CardSent) -> CardSent:
    return reported if recorded is CardSent.NO else recorded
