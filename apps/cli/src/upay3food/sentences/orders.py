"""Orders and their receipts in words."""

import shlex

from upay3food_domain.checkout.events import (
    Ordered,
    UnapprovedOrder,
)
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.purchases.purchase import ID_PREFIX
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.sent import CardSent

ONLY_A_LATER_STEP = "If the page shows a later step, go on with it; otherwise check with the shop."


def unapproved(event: UnapprovedOrder) -> str:
    number = f" {event.receipt.order_number}" if event.receipt.order_number else ""
    return (
        f"AN ORDER MAY HAVE GONE WITHOUT APPROVAL: {event.page_origin} confirmed an order{number} after a "
        "press that seemed harmless. The guard is paused until the owner has checked and resolved it."
    )


def ordered(event: Ordered) -> str:
    receipt = event.receipt
    total = f" for {receipt.approved_total}" if receipt.approved_total else ""
    if receipt.verdict is not Verdict.ACCEPTED:
        return (
            f"Pressed{total} at {event.page_origin}, which answered {receipt.status}. No confirmation was "
            f"seen, so it may have ordered. {ONLY_A_LATER_STEP}"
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
    if ref.removeprefix(order_ref("")).startswith(ID_PREFIX):
        return "The owner checks with the shop, and resolves it on her page."
    command = f"upay3food payments resolve {shlex.quote(ref)}"
    return f"Check with the shop, then run `{command}` with --paid or --not-paid."
