"""Chooses what a model is told to do next. These sentences never hold a page's words."""

from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.checkout.checkout_tab import NoCheckout
from upay3food_domain.checkout.tool_calls.tool_server import NotCalled, ToolServerError
from upay3food_domain.errors import BrowserError, Upay3foodError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.message import Message
from upay3food_domain.purchases.approver import RelayUnreachable
from upay3food_domain.purchases.purchase import SPENT, PurchaseState
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.sent import CardSent
from upay3food_mcp.session import NoRelay
from upay3food_messages import say
from upay3food_messages.catalogue import sentence_of
from upay3food_runtime.purchase_tracker import PurchaseStatus

_REASONS = {
    RelayUnreachable: "relay_unreachable",
    ToolServerError: "no_answer",
    NotCalled: "not_called",
    NoCheckout: "no_checkout",
    NoRelay: "no_relay",
}


def after(status: PurchaseStatus) -> str:
    """The next step for a purchase in a browser."""
    purchase = status.purchase
    if status.is_paused:
        return explained(FailureReason.PAUSED)
    if status.state not in SPENT and purchase.order is not CardSent.NO:
        return say("agent.next.resolved_as_not_paid")
    if status.state is PurchaseState.ASKED:
        return f"{say('agent.next.press_is_held')} " * status.is_under_way + while_asked(status)
    if purchase.bank_is_waiting:
        return say("agent.next.bank_is_waiting")
    if status.is_under_way and status.state in SPENT:
        return say("agent.next.press_is_under_way")
    if status.state is PurchaseState.ORDERED:
        return _after_an_order(status)
    if status.state is PurchaseState.APPROVED and (reason := failure_of(status)):
        return say("agent.stopped", reason=reason, why=_explained_or_pay_another_way(reason))
    return say(f"agent.state.{status.state}", later_step=say("agent.next.later_step"))


def while_asked(status: PurchaseStatus) -> str:
    total = status.total or say("agent.next.unread_total")
    asked = say("agent.state.asked", total=total, url=status.approval_url)
    return f"{say('agent.next.is_a_repeat')} " * ("repeat" in status.purchase.waits_because) + asked


def without_a_purchase(reason: str | None) -> str:
    if reason is None:
        return say("agent.next.page_is_being_read")
    return say("agent.next.press_was_stopped", reason=reason, why=explained(reason))


def refusal(error: Upay3foodError) -> str:
    """The text of a tool's error: its reason, its message and what to do."""
    reason = "browser" if isinstance(error, BrowserError) else _REASONS.get(type(error), "refused")
    reason = error.reason if isinstance(error, PurchaseRefused | CardFormRefused) else reason
    return say(
        "agent.not_done", reason=reason, error=error, advice=_advice(reason) or say("agent.correct_that")
    )


def explained(reason: str, advice: str | None = None) -> str:
    """What a reason means, if it is a `FailureReason`, and then what to do."""
    cause = sentence_of(Message(f"failure.{reason}"))
    return " ".join(filter(None, (cause, advice or _advice(reason) or say("agent.correct_that"))))


def failure_of(status: PurchaseStatus) -> str | None:
    """The last failure's reason. A press that merely came before the approval no longer counts."""
    failure = status.last_failure
    return failure.reason if failure and failure.reason != FailureReason.NOT_APPROVED else None


def _advice(reason: str) -> str | None:
    return sentence_of(Message(f"agent.advice.{reason}", another_way=say("agent.next.pay_another_way")))


def _explained_or_pay_another_way(reason: str) -> str:
    return explained(reason, _advice(reason) or say("agent.next.pay_another_way"))


def _after_an_order(status: PurchaseStatus) -> str:
    purchase, receipt = status.purchase, status.receipt
    if CardSent.MAYBE in (purchase.order, purchase.card):
        return say("agent.next.resolved_as_paid")
    if receipt and purchase.order is not CardSent.NO:
        return _with_a_receipt(status, receipt)
    if receipt or (purchase.card_status or 0) >= 400:
        return say("agent.next.card_declined", another_way=say("agent.next.pay_another_way"))
    if reason := failure_of(status):
        return say("agent.next.stopped_after_card", reason=reason, why=_explained_or_pay_another_way(reason))
    return say("agent.next.card_went")


def _with_a_receipt(status: PurchaseStatus, receipt: Receipt) -> str:
    if receipt.verdict is Verdict.NOT_SEEN:
        return say("agent.next.not_confirmed", later_step=say("agent.next.later_step"))
    if receipt.total_differs:
        approved = receipt.approved_total or status.total
        return say("agent.next.total_differs", confirmed=receipt.confirmed_total, approved=approved)
    total = receipt.confirmed_total or receipt.approved_total
    parts = [say("agent.next.accepted_for" if total else "agent.next.accepted", total=total)]
    if status.purchase.has_pix:
        parts.append(say("agent.next.owner_pays_pix"))
    elif not receipt.confirmed_total:
        parts.append(say("agent.next.payment_page"))
    return " ".join([*parts, say("agent.next.finished")])
