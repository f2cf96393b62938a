"""What an agent should do about a press or a request that was stopped."""

from upay3food.sentences.refusals import advice_on
from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.checkout.events import PaymentOutcome, RelayRefused, RequestFailed
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.purchase import ID_PREFIX, PurchaseState

_NO_RETRY = "Do not try again; tell the buyer."
_BY_STATE: dict[PurchaseState | None, str] = {
    PurchaseState.ASKED: "The owner has been asked. Press the button again once she has approved.",
    PurchaseState.DENIED: "The owner denied this purchase. Do not try again.",
}
_FOR_ANY_AGENT: dict[str, str] = {
    FailureReason.TOTAL_CHANGED: "The total is not approved. Change the cart, or ask the buyer.",
    FailureReason.QUOTE_INVALID: "The page proves no total. Open its whole summary, and press again.",
    FailureReason.PAGE_STALE: "The cart may have changed. Reload this page, and press again.",
    FailureReason.PAUSED: f"Buying is paused, and only the owner can end that. {_NO_RETRY}",
    FailureReason.MERCHANT_MISMATCH: "This shop is not the approved one.",
    FailureReason.NOT_APPROVED: "No order is approved. Ask the buyer.",
    FailureReason.ALREADY_ORDERED: f"The approved order has been placed. {_NO_RETRY}",
    FailureReason.UNKNOWN: f"An earlier attempt may have gone through. {_NO_RETRY}",
    FailureReason.TRANSPORT: f"The card may have been sent. {_NO_RETRY}",
    FailureReason.DRY_RUN: "This is a rehearsal, in which nothing is sent.",
    FailureReason.DETACHED: "The payment has ended.",
}
_WITH_AN_OWNER: dict[str, str] = {
    FailureReason.NOT_APPROVED: "No approval is in force. Press the button again to ask for one.",
    FailureReason.TOTAL_CHANGED: "The page is not what the owner approved. Press again to ask her anew.",
    FailureReason.ALREADY_ORDERED: "This cart has been ordered. Do not try again.",
    FailureReason.UNKNOWN: "An earlier attempt may have gone through. The owner must say whether it did.",
    FailureReason.RELAY_UNREACHABLE: "The relay did not answer, so nothing was sent. Try again later.",
    RefusalReason.CARD_REMOVED: "The relay no longer holds that card. Type its present placeholder.",
    RefusalReason.ALREADY_RELAYED: "This purchase has used the card. Pay another way, or ask again.",
    RefusalReason.INJECTION_EXPIRED: "The approval has expired. Ask for the purchase again.",
    RefusalReason.PAYMENT_RELEASED: "The approval was taken back.",
    RefusalReason.DESTINATION_NOT_ALLOWED: "The relay has no profile for this processor. Pay another way.",
}


def console_line(outcome: PaymentOutcome) -> str:
    """The shop can read its console, so this names no limit, address or reference."""
    assert isinstance(outcome, RequestFailed | RelayRefused)
    has_an_owner = not outcome.injection_ref or outcome.injection_ref.startswith(ID_PREFIX)
    advice = advice_with_an_owner(outcome) if has_an_owner else None
    if isinstance(outcome, RelayRefused):
        return f"upay3food stopped this payment ({outcome.reason}). {advice or advice_on(outcome.reason)}"
    advice = advice or _FOR_ANY_AGENT.get(outcome.reason, "Tell the buyer, who can see the details.")
    return (
        f"upay3food stopped this {'order' if outcome.order_sent else 'payment'} ({outcome.reason}). {advice}"
    )


def advice_with_an_owner(event: RequestFailed | RelayRefused) -> str | None:
    """Where she approves, some fixes are others than a flag or a file."""
    is_unapproved = isinstance(event, RequestFailed) and event.reason is FailureReason.NOT_APPROVED
    state = event.purchase_state if isinstance(event, RequestFailed) and is_unapproved else None
    return _BY_STATE.get(state) or _WITH_AN_OWNER.get(event.reason)
