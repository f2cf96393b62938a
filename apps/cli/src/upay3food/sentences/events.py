"""Each payment event as a line for the person at the terminal."""

from upay3food.sentences.dry_runs import dry_run_report
from upay3food.sentences.failures import stopped
from upay3food_domain.checkout.events import (
    ApprovalNeeded,
    CardRelayed,
    DryRunResult,
    Ordered,
    PaymentEvent,
    RequestFailed,
    RequestPaused,
    UnapprovedOrder,
)
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_messages import say


def sentence(event: PaymentEvent, *, has_an_owner: bool = True) -> str:
    """The line for an event. Its advice depends on whether an owner approves each purchase."""
    match event:
        case RequestPaused():
            code = "event.order_held" if event.is_order else "event.card_held"
            return say(code, page=event.page_origin or say("event.no_page"), destination=event.destination)
        case ApprovalNeeded():
            code = "event.asked" if event.total else "event.asked_unread"
            return say(code, total=event.total, merchant=event.merchant, url=event.approval_url)
        case UnapprovedOrder():
            return say("event.unapproved", page=event.page_origin, order=_order(event.receipt))
        case Ordered():
            return _ordered(event)
        case CardRelayed() if event.declined:
            return say("event.declined", status=event.status)
        case CardRelayed():
            total = event.check and event.check.page_total
            return say("event.relayed_for" if total else "event.relayed", total=total, status=event.status)
        case RequestFailed(reason=FailureReason.UNKNOWN, receipt=Receipt(status=status)):
            doubt = say("event.in_doubt" if status else "event.in_doubt_unanswered", status=status)
            return f"{doubt} {say('advice.later_step')}"
        case RequestFailed(dry_run_result=DryRunResult() as dry_run_result):
            return dry_run_report(event, dry_run_result)
        case _:
            return stopped(event, has_an_owner=has_an_owner)


def _ordered(event: Ordered) -> str:
    receipt, page = event.receipt, event.page_origin
    total = receipt.approved_total
    if receipt.verdict is not Verdict.ACCEPTED:
        code = "event.pressed_for" if total else "event.pressed"
        pressed = say(code, total=total, page=page, status=receipt.status)
        return f"{pressed} {say('event.unconfirmed')} {say('advice.later_step')}"
    ordered = say(
        "event.ordered_for" if total else "event.ordered", total=total, page=page, order=_order(receipt)
    )
    if receipt.confirmed_total is None:
        return f"{ordered} {say('event.no_confirmed_total')}"
    code = "event.confirmed_total_differs" if receipt.total_differs else "event.confirmed_total"
    return f"{ordered} {say(code, total=receipt.confirmed_total)}"


def _order(receipt: Receipt) -> str:
    return say(
        "event.order" if receipt.order_number else "event.unnumbered_order", number=receipt.order_number
    )
