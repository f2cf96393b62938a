"""The next step where it differs for a shop's own tools, which have no page to press."""

from upay3food_domain.failure_reason import Detail
from upay3food_domain.message import Message
from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.sent import CardSent
from upay3food_mcp import next_steps
from upay3food_messages import say
from upay3food_messages.catalogue import sentence_of
from upay3food_runtime.purchase_tracker import PurchaseStatus


def after(status: PurchaseStatus) -> str:
    receipt = status.receipt
    if status.state is PurchaseState.ASKED:
        return f"{say('agent.shop.nothing_ordered')} {next_steps.while_asked(status)}"
    if status.state is PurchaseState.ORDERED and receipt and status.purchase.order is CardSent.YES:
        if receipt.verdict is Verdict.NOT_SEEN:
            return say("agent.shop.not_confirmed")
        if not (receipt.total_differs or receipt.confirmed_total):
            return f"{say('agent.next.accepted')} {say('agent.next.finished')}"
    if status.state is PurchaseState.APPROVED and (reason := next_steps.failure_of(status)):
        return after_a_stop(reason, None)
    return _advice(status.state) or next_steps.after(status)


def after_a_stop(reason: str | None, cause: Detail | None) -> str:
    if reason is None:
        return say("agent.shop.advice.unknown")
    why = next_steps.explained(reason, _advice(reason))
    return say("agent.stopped", reason=f"{reason}: {cause}" if cause else reason, why=why)


def _advice(state_or_reason: str) -> str | None:
    return sentence_of(Message(f"agent.shop.advice.{state_or_reason}"))
