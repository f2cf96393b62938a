"""From a decision to its event: answer the browser, write the ledger, and wait only so long for it."""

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
from upay3food_domain.checkout.machine.effects import Answer, LetGo, OrderReport, Publish, Record
from upay3food_domain.checkout.machine.inputs import NOBODY, BrowserTold, Input
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, Notice
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.total_check import Approval, TotalCheck
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.ledger.changes import Block, CardAnswer, Claim, Ending
from upay3food_domain.ledger.entries import AttemptStatus
from upay3food_domain.ledger.order_rules import Conclude, order_ref
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent

PATIENCE_SECONDS = 2.0
_NOT_WORTH_A_RECORD = (FailureReason.DETACHED, FailureReason.LEDGER_UNAVAILABLE)


def announce(turn: Turn, held: Held) -> Held:
    if not held.is_announced:
        turn.do(Publish(RequestPaused(**where(turn, held), is_order=not held.facts.is_card)))
    return replace(held, is_announced=True)


def fail(turn: Turn, held: Held, reason: FailureReason, cause: Detail | None = None) -> None:
    """The browser is told first, so no ledger can keep a request paused."""
    name, purchase, event = f"{held.id} failed", purchase_of(turn, held), failure(turn, held, reason, cause)
    work: list[Answer | Record] = [Answer(name, (held.id,), why=event)]
    if purchase and not turn.settings.dry_run:
        is_news = held.call is None and reason not in _NOT_WORTH_A_RECORD
        ref = purchase if held.facts.is_card else order_ref(purchase)
        work.append(Record(name, ref, Block(claim_for(turn, held), reason.value) if is_news else None))
    announce(turn, held)
    keep_back(turn, held)
    turn.note_an_outcome()
    go_on(turn, Notice(id=name, work=tuple(work), events=(event,)))


def keep_back(turn: Turn, held: Held) -> None:
    """The tab's order hears of a request that it may have caused, since the page may send it again."""
    turn.move(held, Stage.DONE)
    if held.facts.press or (order := turn.state.order_in(held.facts.visit)) is None:
        return
    request, is_watching = held.as_sent(turn.now, Said.NEVER_LEFT), order.stage is Stage.WATCHING
    if is_watching and request.is_card and not any(each.is_card for each in order.step.sent):
        # A press whose card got no further has placed nothing.
        turn.move(order, order.stage, step=order.step.sending(request), active_at=turn.now)
    elif is_watching or not held.facts.follows_a_free_press:
        turn.move(order.turning_down(request), order.stage)


def let_go(turn: Turn, held: Held) -> None:
    turn.move(held, Stage.DONE, LetGo(NOBODY, held.id))


def recording(turn: Turn, name: str, ref: str, ending: Ending, report: OrderReport | None = None) -> Notice:
    """This process knows the ending from now on, even if the ledger never does."""
    turn.state.ledger = turn.state.ledger.having_ended(ref, ending)
    frees = report is not None and report.sent is CardSent.NO
    return Notice(id=name, work=(Record(name, ref, ending, report),), frees_an_approval=frees)


def taking_back(turn: Turn, held: Held, stage: Stage) -> Notice:
    """Undoes the claim that was made for it in that stage. From now on this process counts it as not sent."""
    purchase, name = purchase_of(turn, held), f"{held.id} taken back"
    if stage is Stage.CLAIMING:
        return recording(turn, name, purchase, CardAnswer(held.id, NotSent()))
    if held.order:
        return Notice(id=name)
    ending, report = Conclude(held.id, AttemptStatus.NOT_SENT), OrderReport(purchase, held.id, CardSent.NO)
    return recording(turn, name, order_ref(purchase), ending, report)


def go_on(turn: Turn, notice: Notice, _: Input | None = None) -> None:
    """Start the next piece of work, or publish."""
    match notice.work:
        case (Answer() as answer, *later):
            turn.move(notice, Stage.ANSWERING, answer, work=tuple(later), wake_at=None)
        case (Record() as record, *later):
            patience = turn.now + PATIENCE_SECONDS
            turn.move(notice, Stage.RECORDING, record, work=tuple(later), recording=record, wake_at=patience)
        case _:
            turn.move(notice, Stage.DONE, *(Publish(_as_known_now(turn, event)) for event in notice.events))


def browser_told(turn: Turn, notice: Notice, told: BrowserTold) -> None:
    more = [notice.if_untaken[request] for request in told.untaken if request in notice.if_untaken]
    go_on(turn, replace(notice, events=(*notice.events, *more)))


def hurry(turn: Turn, notice: Notice, _: Input) -> None:
    """A request that is still paused does not wait for the ledger once the payment is closing."""
    if notice.work and notice.recording:
        go_on(turn, replace(notice, work=(*notice.work, notice.recording)))


def failure(turn: Turn, held: Held, reason: FailureReason, cause: Detail | None = None) -> RequestFailed:
    purchase, limits = held.purchase, turn.settings.limits
    return RequestFailed(
        **where(turn, held),
        reason=reason,
        cause=cause or None,
        card_sent=purchase.card if purchase else CardSent.NO,
        order_sent=None if held.facts.is_card else purchase.order if purchase else CardSent.NO,
        purchase_state=purchase.state if purchase else None,
        merchant=limits.merchant if limits else purchase.question.merchant if purchase else None,
        check=check_of(turn, held),
        rehearsal=held.facts.rehearsal,
    )


def purchase_of(turn: Turn, held: Held) -> str:
    """Its purchase's id, or nothing if it has none yet."""
    return held.purchase.id if held.purchase else turn.settings.purchase


def where(turn: Turn, held: Held) -> dict[str, Any]:
    facts, ref = held.facts, purchase_of(turn, held)
    return {"injection_ref": ref, "destination": facts.destination, "page_origin": facts.page_origin}


def check_of(turn: Turn, held: Held) -> TotalCheck | None:
    if held.page is None:
        return None
    total = held.purchase.total if held.purchase else None
    return held.page.beside(turn.settings.limits or Approval(max_total=total, min_proof=Proof.STATED))


def claim_for(turn: Turn, held: Held) -> Claim:
    check = check_of(turn, held)
    return Claim(
        id=held.id,
        key_hash=held.facts.key_hash,
        merchant=held.facts.page_origin or "",
        destination=held.facts.destination or "",
        total=check.offered if check else None,
    )


def _as_known_now(turn: Turn, event: PaymentEvent) -> PaymentEvent:
    """What the approver has said counts too, since another machine has its own ledger."""
    if not isinstance(event, RequestFailed | RelayRefused | CardRelayed | Ordered):
        return event
    ledger, ref = turn.state.ledger, event.injection_ref
    if isinstance(event, RequestFailed) and event.order_sent:
        event = replace(event, order_sent=_either(event.order_sent, ledger.sent(order_ref(ref))))
    return replace(event, card_sent=_either(event.card_sent, ledger.sent(ref)))


def _either(said: CardSent, recorded: CardSent) -> CardSent:
    return said if recorded is CardSent.NO else recorded
