"""From a decision to its report: tell the browser, write the ledger, and wait only so long for the ledger."""

from dataclasses import replace

from upay3food_domain.checkout.events import PaymentOutcome, RequestFailed
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.paying.core.changes import Block, Claim, Ending
from upay3food_domain.paying.core.effects import Alarm, Consult, Report, Tell, Word
from upay3food_domain.paying.core.inputs import Due, Input, Told
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.core.state import Held, Notice
from upay3food_domain.paying.core.turn import Turn
from upay3food_domain.sent import CardSent

PATIENCE_SECONDS = 2.0
_NOT_WORTH_A_RECORD = (FailureReason.DETACHED, FailureReason.LEDGER_UNAVAILABLE)


def fail(turn: Turn, held: Held, reason: FailureReason, cause: str | None = None) -> None:
    """The browser is told first, so no ledger can keep a request paused."""
    name = f"{held.id} failed"
    is_news = held.flight is None and reason not in _NOT_WORTH_A_RECORD
    note = Consult(name, held.ref, Block(claim_for(held), reason.value) if is_news else None)
    report = failure(turn, held, reason, cause)
    errands = (Tell(name, (held.id,), Word.FAIL, report), *(() if turn.terms.dry_run else (note,)))
    turn.drop(held)
    turn.note_an_outcome()
    go_on(turn, Notice(id=name, ref=held.ref, errands=errands, reports=(report,)))


def let_go(turn: Turn, held: Held, _: Input | None = None) -> None:
    name = f"{held.id} spared"
    turn.drop(held)
    go_on(turn, Notice(id=name, ref=held.ref, errands=(Tell(name, (held.id,), Word.PROCEED),)))


def record(turn: Turn, ref: str, ending: Ending, name: str) -> Notice:
    """This process knows the ending from now on, even if the ledger never does."""
    turn.knowledge = turn.knowledge.having_ended(ref, ending)
    return Notice(id=name, ref=ref, errands=(Consult(name, ref, ending),))


def go_on(turn: Turn, notice: Notice, _: Input | None = None) -> None:
    """Start the next errand, or report."""
    match notice.errands:
        case (Tell() as tell, *later):
            turn.put(notice, tell, stage=Stage.TELLING, errands=tuple(later))
        case (Consult() as consult, *later):
            patience = Alarm(PATIENCE_SECONDS, Due(notice.id))
            turn.put(notice, consult, patience, stage=Stage.NOTING, errands=tuple(later), noting=consult)
        case _:
            turn.drop(notice)
            turn.do(*(Report(_as_known_now(turn, event)) for event in notice.reports))


def _as_known_now(turn: Turn, event: PaymentOutcome) -> PaymentOutcome:
    if isinstance(event, RequestFailed) and event.order_sent:
        event = replace(event, order_sent=turn.knowledge.sent(turn.terms.order_ref))
    return replace(event, card_sent=turn.knowledge.sent(turn.terms.injection_ref))


def told(turn: Turn, notice: Notice, answer: Told) -> None:
    more = [notice.if_untaken[request] for request in answer.untaken if request in notice.if_untaken]
    go_on(turn, replace(notice, reports=(*notice.reports, *more)))


def hurry(turn: Turn, notice: Notice, _: Input) -> None:
    """A request that is still paused does not wait for the ledger once the payment is closing."""
    if notice.errands and notice.noting:
        go_on(turn, replace(notice, errands=(*notice.errands, notice.noting)))


def failure(turn: Turn, held: Held, reason: FailureReason, cause: str | None = None) -> RequestFailed:
    return RequestFailed(
        injection_ref=turn.terms.injection_ref,
        destination=held.destination,
        page_origin=held.page_origin,
        reason=reason,
        card_sent=CardSent.MAYBE,
        cause=cause or _other_items(turn, held, reason),
        merchant=turn.terms.approval.merchant,
        check=held.check,
        rehearsal=held.rehearsal,
        order_sent=CardSent.MAYBE if held.order else None,
    )


def _other_items(turn: Turn, held: Held, reason: FailureReason) -> str | None:
    total = held.check.offered if held.check and reason is FailureReason.TOTAL_CHANGED else None
    is_allowed = total is not None and turn.terms.approval.allows_total(total)
    return "the page shows other items than the approved ones" if is_allowed else None


def claim_for(held: Held) -> Claim:
    return Claim(
        id=held.id,
        key_hash=held.key_hash,
        merchant=held.page_origin or "",
        destination=held.destination or "",
        total=held.check.offered if held.check else None,
    )
