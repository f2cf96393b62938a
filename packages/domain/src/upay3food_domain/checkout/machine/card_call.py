"""A card's call: claim a place in the ledger, post to the relay, and try again where that is safe."""

from dataclasses import replace

from upay3food_domain.cards.wire import NoAnswer, NotSent, RefusalReason, Refused, RelayOutcome
from upay3food_domain.checkout.examining import Facts
from upay3food_domain.checkout.machine import card_result, delivering, holding, notices
from upay3food_domain.checkout.machine.effects import CallRelay, Record
from upay3food_domain.checkout.machine.inputs import NOBODY, Failed, Input, LedgerSaid, RelaySaid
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


def repeated_under(state: State, facts: Facts, joined: OrderAttempt | None) -> Purchase | None:
    """The purchase under which this very request is going or has gone. It only fetches the same answer.

    One placeholder serves all the owner's purchases, so after an order the same bytes may be the next one's.
    """
    going = [call.purchase for call in state.all(CardCall) if call.maker.facts.key_hash == facts.key_hash]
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
    attempts = state.ledger.entry(held.purchase.id).attempts if held.purchase else ()
    return any(a.key_hash == held.facts.key_hash and card_rules.is_in_doubt(a) for a in attempts)


def claim(turn: Turn, held: Held, _: Input | None = None) -> None:
    """Identical requests share one call, and any other waits for it."""
    assert held.purchase
    calls = turn.state.all(CardCall)
    is_claiming = any(each.stage is Stage.CLAIMING and each.id != held.id for each in turn.state.all(Held))
    if turn.state.closed_to_cards:
        notices.fail(turn, held, FailureReason.DETACHED)
    elif call := next((each for each in calls if each.maker.facts.key_hash == held.facts.key_hash), None):
        turn.move(held, Stage.IN_CALL, call=call.id, wake_at=held.deadline)
    elif calls or is_claiming:
        holding.queue(turn, replace(held, is_cleared=True))
    else:
        holding.work(
            turn, held, Stage.CLAIMING, Record(held.id, held.purchase.id, notices.claim_for(turn, held))
        )


def claimed(turn: Turn, held: Held, said: LedgerSaid) -> None:
    assert held.purchase
    order = turn.state.subjects.get(held.order or "")
    if not any(attempt.id == held.id for attempt in said.entry.attempts):
        if card_rules.next_move(said.entry, held.facts.key_hash, said.now) is card_rules.Move.FAIL:
            notices.fail(turn, held, FailureReason.UNKNOWN)
        else:
            turn.move(held, Stage.LEDGER_BUSY, wake_at=min(turn.now + _POLL_SECONDS, held.deadline))
    elif turn.state.closed_to_cards:
        # Something was failed while the claim was being written, and may have been reported as not sent.
        holding.failed(turn, held, Failed(held.id, FailureReason.DETACHED))
    elif card_rules.state_of(turn.state.ledger.entry(held.purchase.id), said.now) is InjectionState.UNKNOWN:
        # This process heard the relay say so, and the ledger missed it.
        holding.failed(turn, held, Failed(held.id, FailureReason.UNKNOWN))
    elif order and order.stage is Stage.FREED:
        holding.failed(turn, held, Failed(held.id, FailureReason.NOT_APPROVED))
    else:
        call = CardCall(id=f"{held.id} call", maker=held, purchase=held.purchase)
        turn.move(held, Stage.IN_CALL, call=call.id, wake_at=held.deadline)
        if isinstance(order, OrderAttempt):
            delivering.sending(turn, order, held)
        _post(turn, call)


def claim_again(turn: Turn, held: Held, _: Input) -> None:
    if turn.now >= held.deadline:
        notices.fail(turn, held, FailureReason.TIMEOUT)
    else:
        claim(turn, held)


def leave(turn: Turn, held: Held, event: Input) -> None:
    """Its time or the payment is over. A call that is on its way goes on, and none follows it."""
    call, is_late = turn.state.subjects[held.call or ""], not turn.state.ended
    assert isinstance(call, CardCall)
    notices.fail(
        turn, held, *((FailureReason.TIMEOUT, _trouble(call)) if is_late else (FailureReason.DETACHED,))
    )
    if not turn.in_call(call) and call.stage is Stage.BACKING_OFF:
        card_result.conclude(turn, call, quietly=True)
    elif not turn.in_call(call) and is_late:
        turn.move(call, call.stage, awaited=False)


def renew(turn: Turn, call: CardCall, _: Input) -> None:
    """A lease that cannot be renewed runs out into doubt, which is safe."""
    turn.move(call, Stage.CALLING, _renewal(call), wake_at=turn.now + RENEW_SECONDS)


def answered(turn: Turn, call: CardCall, said: RelaySaid) -> None:
    doubt = said.outcome if card_rules.leaves_doubt(said.outcome) else call.doubt
    call = replace(call, last=said.outcome, doubt=doubt)
    may_retry = turn.settings.retry and turn.in_call(call) and not turn.state.closed_to_cards
    if may_retry and _is_passing(said.outcome):
        pause = BACK_OFF_SECONDS[min(call.tries, len(BACK_OFF_SECONDS)) - 1]
        turn.move(call, Stage.BACKING_OFF, _renewal(call), wake_at=turn.now + pause)
    else:
        card_result.conclude(turn, call, said)


def broke(turn: Turn, call: CardCall, fault: Failed) -> None:
    answered(
        turn,
        call,
        RelaySaid(call.id, NoAnswer(str(Message("cause.call_raised", error=fault.cause)), lasting=True)),
    )


def try_again(turn: Turn, call: CardCall, _: Input) -> None:
    if turn.state.closed_to_cards:
        card_result.conclude(turn, call)
    else:
        _post(turn, call)


def give_up(turn: Turn, call: CardCall, _: Input) -> None:
    """Written as unanswered, so that a restart need not wait for the lease. A late answer still counts."""
    if not call.given_up:
        turn.move(call, Stage.CALLING, given_up=True, awaited=False, wake_at=None)
        ending = CardAnswer(call.maker.id, NoAnswer())
        notices.go_on(turn, notices.recording(turn, f"{call.id} given up", call.purchase.id, ending))


def _post(turn: Turn, call: CardCall) -> None:
    """A payment page on another origin pays for the shop's purchase, so the relay is told the shop."""
    order = turn.state.subjects.get(call.maker.order or "")
    origin = (order.maker if isinstance(order, OrderAttempt) else call.maker).facts.page_origin or ""
    post = CallRelay(call.id, turn.in_call(call)[0].id, call.purchase.id, origin)
    turn.move(call, Stage.CALLING, post, tries=call.tries + 1, wake_at=turn.now + RENEW_SECONDS)


def _renewal(call: CardCall) -> Record:
    return Record(NOBODY, call.purchase.id, Renew(call.maker.id))


def _trouble(call: CardCall) -> Detail | None:
    """Why the last try failed, for people."""
    if isinstance(call.last, Refused):
        return Message("cause.relay_answered", reason=call.last.reason)
    return call.last.cause if isinstance(call.last, NotSent | NoAnswer) else None


def _is_passing(outcome: RelayOutcome) -> bool:
    if isinstance(outcome, NotSent | NoAnswer):
        return not outcome.lasting
    return isinstance(outcome, Refused) and outcome.reason == RefusalReason.RELAY_IN_PROGRESS
