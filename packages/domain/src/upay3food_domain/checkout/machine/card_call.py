"""Sends a card: claims an attempt in the ledger, calls the relay, and retries where that is safe."""

from dataclasses import replace

from upay3food_domain.cards.wire import NoAnswer, NotSent, RefusalReason, Refused, RelayOutcome
from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.machine import card_result, delivering, holding, notices
from upay3food_domain.checkout.machine.effects import CallRelay, Record
from upay3food_domain.checkout.machine.inputs import NOBODY, Failed, Input, LedgerAnswered, RelayAnswered
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import CardCall, Held, OrderAttempt, State
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.card_rules import InjectionState
from upay3food_domain.ledger.changes import RENEW_SECONDS, CardAnswer, Renew
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.message import Message
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.sent import CardSent

BACK_OFF_SECONDS = (0.25, 0.5, 1.0, 2.0, 4.0)
_POLL_SECONDS = 0.1


def purchase_of_repeat(state: State, facts: Facts, joined: OrderAttempt | None) -> Purchase | None:
    """The purchase under which an identical request was sent or is being sent, if any.

    Such a repeat only fetches the same response from the relay. A purchase that already has its order is left
    out: all the owner's purchases share one placeholder, so the same bytes may begin the next one.
    """
    going = [
        call.purchase for call in state.all(CardCall) if call.started_by.facts.key_hash == facts.key_hash
    ]
    gone = [
        purchase
        for purchase in reversed(state.purchases.values())
        if card_rules.was_relayed(state.ledger.entry(purchase.id), facts.key_hash)
    ]
    if joined:
        return next((each for each in (*going, *gone) if each.id == joined.purchase.id), None)
    unordered = (
        p for p in gone if state.settings.limits or state.ledger.sent(order_ref(p.id)) is CardSent.NO
    )
    return next(iter((*going, *unordered)), None)


def was_tried(state: State, held: Held) -> bool:
    """Whether an identical request was sent for this purchase, and is in doubt."""
    attempts = state.ledger.entry(held.purchase.id).attempts if held.purchase else ()
    return any(a.key_hash == held.facts.key_hash and card_rules.is_in_doubt(a) for a in attempts)


def claim(turn: Turn, held: Held, _: Input | None = None) -> None:
    """Claim an attempt in the ledger. Identical requests share one call, and a different one waits for it."""
    assert held.purchase
    calls = turn.state.all(CardCall)
    is_claiming = any(each.stage is Stage.CLAIMING and each.id != held.id for each in turn.state.all(Held))
    if turn.state.closed_to_cards:
        notices.fail(turn, held, FailureReason.DETACHED)
    elif call := next(
        (each for each in calls if each.started_by.facts.key_hash == held.facts.key_hash), None
    ):
        turn.move(held, Stage.IN_CALL, call=call.id, wake_at=held.deadline)
    elif calls or is_claiming:
        holding.queue(turn, replace(held, is_approved=True))
    else:
        holding.work(
            turn, held, Stage.CLAIMING, Record(held.id, held.purchase.id, notices.claim_for(turn, held))
        )


def claimed(turn: Turn, held: Held, answer: LedgerAnswered) -> None:
    """Call the relay if the ledger granted the claim and nothing has ruled the call out since."""
    assert held.purchase
    order = turn.state.subjects.get(held.order or "")
    if not any(attempt.id == held.id for attempt in answer.entry.attempts):
        if card_rules.next_move(answer.entry, held.facts.key_hash, answer.now) is card_rules.Move.FAIL:
            notices.fail(turn, held, FailureReason.UNKNOWN)
        else:
            turn.move(held, Stage.LEDGER_BUSY, wake_at=min(turn.now + _POLL_SECONDS, held.deadline))
    elif turn.state.closed_to_cards:
        # A request was failed while the claim was being written, and the card may have been reported as not
        # sent.
        holding.failed(turn, held, Failed(held.id, FailureReason.DETACHED))
    elif card_rules.state_of(turn.state.ledger.entry(held.purchase.id), answer.now) is InjectionState.UNKNOWN:
        # The relay told this process that the card is in doubt, and the ledger failed to record it.
        holding.failed(turn, held, Failed(held.id, FailureReason.UNKNOWN))
    elif order and order.stage is Stage.NOT_PLACED:
        holding.failed(turn, held, Failed(held.id, FailureReason.NOT_APPROVED))
    else:
        call = CardCall(id=f"{held.id} call", started_by=held, purchase=held.purchase)
        turn.move(held, Stage.IN_CALL, call=call.id, wake_at=held.deadline)
        if isinstance(order, OrderAttempt):
            delivering.add_request(turn, order, held)
        _post(turn, call)


def claim_again(turn: Turn, held: Held, _: Input) -> None:
    if turn.now >= held.deadline:
        notices.fail(turn, held, FailureReason.TIMEOUT)
    else:
        claim(turn, held)


def leave_call(turn: Turn, held: Held, event: Input) -> None:
    """Fail a request whose deadline has passed or whose payment has ended. A call in flight continues."""
    call, is_late = turn.state.subjects[held.call or ""], not turn.state.ended
    assert isinstance(call, CardCall)
    notices.fail(
        turn, held, *((FailureReason.TIMEOUT, _last_error(call)) if is_late else (FailureReason.DETACHED,))
    )
    if not turn.in_call(call) and call.stage is Stage.BACKING_OFF:
        card_result.conclude(turn, call, quietly=True)
    elif not turn.in_call(call) and is_late:
        turn.move(call, call.stage, awaited=False)


def renew(turn: Turn, call: CardCall, _: Input) -> None:
    """Extend the call's lease in the ledger. If that fails, the attempt ends up in doubt, which is safe."""
    turn.move(call, Stage.CALLING, _renewal(call), wake_at=turn.now + RENEW_SECONDS)


def answered(turn: Turn, call: CardCall, answer: RelayAnswered) -> None:
    doubt = answer.outcome if card_rules.leaves_doubt(answer.outcome) else call.doubt
    call = replace(call, last=answer.outcome, doubt=doubt)
    may_retry = turn.settings.retry and turn.in_call(call) and not turn.state.closed_to_cards
    if may_retry and _is_transient(answer.outcome):
        pause = BACK_OFF_SECONDS[min(call.tries, len(BACK_OFF_SECONDS)) - 1]
        turn.move(call, Stage.BACKING_OFF, _renewal(call), wake_at=turn.now + pause)
    else:
        card_result.conclude(turn, call, answer)


def call_raised(turn: Turn, call: CardCall, fault: Failed) -> None:
    answered(
        turn,
        call,
        RelayAnswered(call.id, NoAnswer(str(Message("cause.call_raised", error=fault.cause)), lasting=True)),
    )


def try_again(turn: Turn, call: CardCall, _: Input) -> None:
    if turn.state.closed_to_cards:
        card_result.conclude(turn, call)
    else:
        _post(turn, call)


def give_up(turn: Turn, call: CardCall, _: Input) -> None:
    """Record the call as unanswered, so that a restart need not wait for its lease.

    A late answer still counts.
    """
    if not call.given_up:
        turn.move(call, Stage.CALLING, given_up=True, awaited=False, wake_at=None)
        ending = CardAnswer(call.started_by.id, NoAnswer())
        notices.advance(turn, notices.ending_notice(turn, f"{call.id} given up", call.purchase.id, ending))


def _post(turn: Turn, call: CardCall) -> None:
    """Call the relay with the shop's origin, even if the card was typed on another origin's page."""
    order = turn.state.subjects.get(call.started_by.order or "")
    origin = (
        order.started_by if isinstance(order, OrderAttempt) else call.started_by
    ).facts.page_origin or ""
    post = CallRelay(call.id, turn.in_call(call)[0].id, call.purchase.id, origin)
    turn.move(call, Stage.CALLING, post, tries=call.tries + 1, wake_at=turn.now + RENEW_SECONDS)


def _renewal(call: CardCall) -> Record:
    return Record(NOBODY, call.purchase.id, Renew(call.started_by.id))


def _last_error(call: CardCall) -> Detail | None:
    """Why the last try failed."""
    if isinstance(call.last, Refused):
        return Message("cause.relay_answered", reason=call.last.reason)
    return call.last.cause if isinstance(call.last, NotSent | NoAnswer) else None


def _is_transient(outcome: RelayOutcome) -> bool:
    if isinstance(outcome, NotSent | NoAnswer):
        return not outcome.lasting
    return isinstance(outcome, Refused) and outcome.reason == RefusalReason.RELAY_IN_PROGRESS
