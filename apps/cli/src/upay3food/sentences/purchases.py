"""Events in words where the owner approves, as the fixes are then others than a flag or a file."""

from upay3food.sentences import orders, payments
from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.checkout.events import PaymentEvent, PaymentOutcome, RelayRefused, RequestFailed
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.buying.admitting import DENIED, WAITING

_UNAPPROVED = {
    WAITING: "The owner has been asked. Press the button again once she has approved.",
    DENIED: "The owner denied this purchase. Do not try again.",
}
_ADVICE: dict[str, str] = {
    FailureReason.NOT_APPROVED: "No approval is in force. Press the button again to ask for one.",
    FailureReason.ALREADY_ORDERED: "This cart has been ordered. Do not try again.",
    FailureReason.UNKNOWN: "An earlier attempt may have gone through. The owner must say whether it did.",
    FailureReason.RELAY_UNREACHABLE: "The relay did not answer, so nothing was sent. Try again later.",
    RefusalReason.CARD_REMOVED: "The relay no longer holds that card. Type its present placeholder.",
    RefusalReason.ALREADY_RELAYED: "This purchase has used the card. Pay another way, or ask again.",
    RefusalReason.INJECTION_EXPIRED: "The approval has expired. Ask for the purchase again.",
    RefusalReason.PAYMENT_RELEASED: "The approval was taken back.",
    RefusalReason.DESTINATION_NOT_ALLOWED: "The relay has no profile for this processor. Pay another way.",
}


def sentence(event: PaymentEvent) -> str:
    if not isinstance(event, RequestFailed | RelayRefused) or not (advice := _advice(event)):
        return payments.sentence(event)
    cause = event.cause if isinstance(event, RequestFailed) and event.cause not in _UNAPPROVED else None
    return f"Stopped ({event.reason}{f': {cause}' if cause else ''}). {advice}"


def console_line(outcome: PaymentOutcome) -> str:
    """The shop can read its console, so this names no link, limit or reference."""
    if not isinstance(outcome, RequestFailed | RelayRefused) or not (advice := _advice(outcome)):
        return orders.console_line(outcome)
    what = "order" if isinstance(outcome, RequestFailed) and outcome.order_sent else "payment"
    return f"upay3food stopped this {what} ({outcome.reason}). {advice}"


def _advice(event: RequestFailed | RelayRefused) -> str | None:
    cause = event.cause if isinstance(event, RequestFailed) else None
    return _UNAPPROVED.get(cause or "") or _ADVICE.get(event.reason)
