"""Payment events in words. Whatever stops a payment names its fix."""

from upay3food.sentences.orders import ONLY_A_LATER_STEP, how_to_resolve, ordered, unapproved
from upay3food.sentences.refusals import advice_on
from upay3food.sentences.rehearsals import rehearsed
from upay3food_domain.checkout.events import (
    ApprovalNeeded,
    CardRelayed,
    Ordered,
    PaymentEvent,
    Rehearsal,
    RelayRefused,
    RequestFailed,
    RequestPaused,
    UnapprovedOrder,
)
from upay3food_domain.checkout.total_check import Approval, TotalCheck
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.sent import CardSent
from upay3food_messages.reasons import say_reasons

_OTHER_WAY = "This checkout cannot be relayed; pay it another way."
UNCHECKED = "totals are not checked; give --expect-total or --max-total (expect_total, max_total in Python)"
ANOTHER_ORDER = "To approve another, give `guard` a new --purchase NAME, or `pay` a new authorization."
_FAILURES = {
    FailureReason.PLACEHOLDER_IN_HEADER: f"The placeholder is only in a header. {_OTHER_WAY}",
    FailureReason.UNSUPPORTED_ENCODING: f"The placeholder is encoded or compressed. {_OTHER_WAY}",
    FailureReason.UNREADABLE_BODY: (
        "The body is a stream or a file, and might hold the placeholder. Upload files outside a payment, "
        "or name --merchant to spare other sites."
    ),
    FailureReason.ENCRYPTED_CHECKOUT: f"The page encrypts the card itself. {_OTHER_WAY}",
    FailureReason.PAGE_ORIGIN: "No web page could be found for the request. Pay from the shop's own tab.",
    FailureReason.MERCHANT_MISMATCH: (
        "The page is {page_origin}, but the approved merchant is {merchant}. Pay there, or approve this one."
    ),
    FailureReason.PAGE_UNREADABLE: (
        "The page could not be read. Try again; if it never can, check the total "
        "yourself and pay with no total check."
    ),
    FailureReason.QUOTE_INVALID: (
        "{figures} Open the whole order summary, with its items, and press again; "
        "`upay3food read --cdp URL --debug` shows what was read."
    ),
    FailureReason.TOTAL_CHANGED: "{figures}{other} Correct the order, or approve the new total.",
    FailureReason.PAGE_STALE: "The cart may have changed since this page loaded. Reload it.",
    FailureReason.PAUSED: "The owner has paused buying, or must first resolve an unapproved order.",
    FailureReason.DRY_RUN: "Nothing was sent.",
    FailureReason.LEDGER_UNAVAILABLE: "The ledger failed: {cause}.",
    FailureReason.RELAY_UNREACHABLE: "There was {cause}. Start the relay, or correct its address or key.",
    FailureReason.TRANSPORT: "No outcome came back: {cause}. Only the very same request may be sent again.",
    FailureReason.TIMEOUT: "The request waited too long{aside}. Check the relay, or raise --timeout.",
    FailureReason.UNKNOWN: "An outcome is in doubt, so no further request is sent; see `upay3food payments`.",
    FailureReason.PLACEHOLDER_IN_RESPONSE: "The answer held the placeholder. Check the order with the shop.",
    FailureReason.FULFIL_FAILED: "The page did not get the answer. Check the order with the shop.",
    FailureReason.NOT_APPROVED: "No approval is in force.",
    FailureReason.ALREADY_ORDERED: f"This approval has had its order. {ANOTHER_ORDER}",
    FailureReason.ORDER_REJECTED: "The shop or its page turned it down. Correct that, and press again.",
    FailureReason.SHOP_UNREACHABLE: "No order left the browser. See what the page says, and press again.",
    FailureReason.DETACHED: "The payment had ended.",
    FailureReason.INTERNAL_ERROR: "A fault in upay3food ({cause}). Please report it.",
}


def sentence(event: PaymentEvent) -> str:
    match event:
        case RequestPaused():
            if event.is_order:
                return f"Held: what may be an order at {event.page_origin or 'no page'}."
            return f"Paused: a request from {event.page_origin or 'no page'} to {event.destination}."
        case ApprovalNeeded():
            total = event.total or "a total that could not be read,"
            return f"The owner is asked for {total} at {event.merchant}: {event.approval_url}"
        case UnapprovedOrder():
            return unapproved(event)
        case RequestFailed(reason=FailureReason.UNKNOWN) if event.receipt:
            seen = (
                f"the shop answered {event.receipt.status}" if event.receipt.status else "no answer was seen"
            )
            return f"In doubt (unknown): the press was delivered, and {seen}. {ONLY_A_LATER_STEP}"
        case Ordered():
            return ordered(event)
        case CardRelayed() if event.declined:
            return f"Declined: the card went, and the processor answered {event.status}."
        case CardRelayed():
            total = f" for {event.check.page_total}" if event.check else ""
            return (
                f"Relayed{total}: the processor answered {event.status}. Check that the shop took the order."
            )
        case RelayRefused():
            again = {
                True: " The relay says to try again.",
                False: " The relay says not to try again.",
                None: "",
            }
            named = f", its request {event.request_id}" if event.request_id else ""
            advice = advice_on(event.reason) + again[event.retryable]
            return f"Refused by the relay ({event.reason}{named}). {advice}"
        case RequestFailed(rehearsal=Rehearsal() as rehearsal):
            why = _why(event, rehearsal.would_fail) if rehearsal.would_fail else ""
            return rehearsed(event, rehearsal, why=why, figures=_figures(event.check) if event.check else "")
        case RequestFailed():
            what = "Order failed" if event.order_sent else "Failed"
            return f"{what} ({event.reason}). {_why(event, event.reason)}"


def standing_of_the_card(card_sent: CardSent, injection_ref: str) -> str:
    return {
        CardSent.YES: "The card was sent.",
        CardSent.NO: "The card was not sent.",
        CardSent.MAYBE: f"The card may have been sent. {how_to_resolve(injection_ref)}",
    }[card_sent]


def terms_of(approval: Approval) -> str:
    total, merchant = approved(approval), approval.merchant
    return (f" for {total}" if total else "") + (f" at {merchant}" if merchant else "")


def approved(approval: Approval) -> str | None:
    if approval.expected_total:
        return str(approval.expected_total)
    return f"at most {approval.max_total}" if approval.max_total else None


def _why(event: RequestFailed, reason: FailureReason) -> str:
    return _FAILURES[reason].format(
        page_origin=event.page_origin,
        merchant=event.merchant,
        cause=event.cause or "no detail",
        aside=f" ({event.cause})" if event.cause else "",
        other=f" But {event.cause}." if event.cause else "",
        figures=_figures(event.check) if event.check else "",
    )


def _figures(check: TotalCheck) -> str:
    beside = f"; the approved total is {approved(check.approval)}" if check.approval.checks_total else ""
    if check.quote is None:
        return f"No order summary could be read{beside}."
    if check.offered:
        grade = "adds up" if check.quote.valid else f"is {check.quote.proof}"
        return f"The page shows {check.offered}, which {grade}{beside}."
    if check.quote.offered:
        beside += f". It is {check.quote.proof}, which --min-proof {check.quote.proof} would accept"
    shown = (
        f"The page shows {check.page_total}, which is not proved"
        if check.page_total
        else "No total is proved"
    )
    why = say_reasons(check.quote.reasons, check.quote.quote.currency)
    return f"{shown} ({why}){beside}."
