"""Orders and their receipts in words, and the line that a failure leaves in the page's console."""

import shlex

from upay3food.sentences.refusals import advice_on
from upay3food_domain.checkout.events import Ordered, PaymentOutcome, RelayRefused, RequestFailed
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.sent import CardSent

_NO_RETRY = "Do not try again; tell the buyer."
_FOR_THE_AGENT = {
    FailureReason.TOTAL_CHANGED: "The total is not approved. Change the cart or ask the buyer, then reload.",
    FailureReason.QUOTE_INVALID: "The page does not prove its total. Bring the whole summary on screen.",
    FailureReason.MERCHANT_MISMATCH: "This shop is not the approved one.",
    FailureReason.NOT_APPROVED: "No order is approved. Ask the buyer.",
    FailureReason.ALREADY_ORDERED: f"The approved order has been placed. {_NO_RETRY}",
    FailureReason.UNKNOWN: f"An earlier attempt may have gone through. {_NO_RETRY}",
    FailureReason.TRANSPORT: f"The card may have been sent. {_NO_RETRY}",
    FailureReason.DRY_RUN: "This is a rehearsal, in which nothing is sent.",
    FailureReason.DETACHED: "The payment has ended.",
}


def console_line(outcome: PaymentOutcome) -> str:
    """The shop can read its console, so this names no limit, address or reference."""
    if isinstance(outcome, RelayRefused):
        return f"upay3food stopped this payment ({outcome.reason}). {advice_on(outcome.reason)}"
    assert isinstance(outcome, RequestFailed)
    advice = _FOR_THE_AGENT.get(outcome.reason, "Tell the buyer, who can see the details.")
    what = "order" if outcome.order_sent else "payment"
    return f"upay3food stopped this {what} ({outcome.reason}). {advice}"


def ordered(event: Ordered) -> str:
    receipt = event.receipt
    total = f" for {receipt.approved_total}" if receipt.approved_total else ""
    if receipt.verdict is not Verdict.ACCEPTED:
        return (
            f"Order sent{total} to {event.page_origin}, which answered {receipt.status}. Whether it was "
            "accepted was not seen; check with the shop."
        )
    number = f"order {receipt.order_number}" if receipt.order_number else "the order; its number was not seen"
    if receipt.total_differs:
        confirmed = f"BUT ITS CONFIRMATION SHOWS {receipt.confirmed_total}; take that up with the shop."
    elif receipt.confirmed_total:
        confirmed = f"Its confirmation shows {receipt.confirmed_total}."
    else:
        confirmed = "No confirmed total was seen."
    return f"Ordered{total}: {event.page_origin} accepted {number}. {confirmed}"


def standing_of_the_order(order_sent: CardSent, purchase: str) -> str:
    return {
        CardSent.YES: "The order was sent.",
        CardSent.NO: "No order was placed.",
        CardSent.MAYBE: f"The order may have been placed. {how_to_resolve(order_ref(purchase))}",
    }[order_sent]


def how_to_resolve(ref: str) -> str:
    command = f"upay3food payments resolve {shlex.quote(ref)}"
    return f"Check with the shop, then run `{command}` with --paid or --not-paid."
