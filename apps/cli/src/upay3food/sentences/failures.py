"""Why a press or a request was stopped, and what to do about it.

The cause is always `failure.<reason>`. Only the advice depends on who reads it and on who approves.
"""

from upay3food.sentences.totals import compared_totals
from upay3food_domain.checkout.events import RelayRefused, RequestFailed
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.message import Message
from upay3food_domain.purchases.purchase import ID_PREFIX
from upay3food_messages import in_language, say
from upay3food_messages.catalogue import sentence_of

ABOUT_THE_TOTAL = (FailureReason.QUOTE_INVALID, FailureReason.TOTAL_CHANGED)


def stopped(event: RequestFailed | RelayRefused, *, has_an_owner: bool) -> str:
    """The line for the person at the terminal."""
    advice = _advice_with_an_owner(event) if has_an_owner else None
    if isinstance(event, RequestFailed):
        reason = f"{event.reason}: {event.cause}" if event.cause else event.reason
        return f"{say('event.stopped', reason=reason)} {explained(event, event.reason, advice)}"
    heading = "event.refused_with_id" if event.request_id else "event.refused"
    parts = [say(heading, reason=event.reason, id=event.request_id), advice or refusal_advice(event.reason)]
    if event.retryable is not None:
        parts.append(say("event.retryable" if event.retryable else "event.not_retryable"))
    return " ".join(parts)


def explained(event: RequestFailed, reason: FailureReason, advice: str | None = None) -> str:
    """The cause, its figures and the fix."""
    figures = None
    if reason in ABOUT_THE_TOTAL and event.check:
        figures = compared_totals(event.check)
    elif reason is FailureReason.MERCHANT_MISMATCH:
        figures = say("event.other_merchant", page=event.page_origin, merchant=event.merchant)
    advice = advice or sentence_of(Message(f"advice.flags.{reason}"))
    return " ".join(filter(None, (say(f"failure.{reason}"), figures, advice)))


def console_line(event: RequestFailed | RelayRefused) -> str:
    """The line for the page's console.

    The shop can read it too, so it names no limit, address or reference.
    """
    has_an_owner = not event.injection_ref or event.injection_ref.startswith(ID_PREFIX)
    with in_language("en"):
        advice = _advice_with_an_owner(event) if has_an_owner else None
        if isinstance(event, RelayRefused):
            why = advice or refusal_advice(event.reason)
        else:
            advice = advice or sentence_of(Message(f"agent.console.{event.reason}"))
            why = f"{say(f'failure.{event.reason}')} {advice or say('agent.tell_the_buyer')}"
        is_an_order = isinstance(event, RequestFailed) and event.order_sent
        code = "agent.order_stopped" if is_an_order else "agent.payment_stopped"
        return say(code, reason=event.reason, why=why)


def refusal_advice(reason: str) -> str:
    """The advice for a relay's refusal, or general advice if we do not know its reason."""
    return sentence_of(Message(f"advice.refused.{reason}")) or say("advice.ask_the_relay")


def _advice_with_an_owner(event: RequestFailed | RelayRefused) -> str | None:
    """The advice where the owner approves each purchase, if it differs from the advice about flags."""
    by_state = None
    if isinstance(event, RequestFailed) and event.reason is FailureReason.NOT_APPROVED:
        by_state = sentence_of(Message(f"advice.purchase.{event.purchase_state}"))
    return by_state or sentence_of(Message(f"advice.owner.{event.reason}"))
