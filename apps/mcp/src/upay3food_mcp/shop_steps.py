"""What a model is told to do next at a shop's own tools. None of it is the shop's words."""

from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.sent import CardSent
from upay3food_mcp import next_steps
from upay3food_runtime.following import PurchaseStatus

_CALL_AGAIN = "call the order tool again with the same arguments"
_IN_DOUBT = (
    "The order may have gone. Do not order again. You may look for it with the shop's reading tools. Tell "
    "the user that the owner must ask the shop and resolve it on her page."
)
_BY_STATE = {
    PurchaseState.APPROVED: f"Approved, and not yet ordered. Change nothing, and {_CALL_AGAIN}.",
    PurchaseState.EXPIRED: "It expired. Call request_purchase if the purchase is still wanted.",
    PurchaseState.CANCELLED: "It was withdrawn. Call request_purchase if the purchase is still wanted.",
    PurchaseState.UNKNOWN: _IN_DOUBT,
}
_BY_REASON = {
    "total_changed": f"The cart is not what was approved. To ask the owner for it as it is, {_CALL_AGAIN}.",
    "quote_invalid": "No approval can let this checkout go. Read it, and supply what its `messages` ask for. "
    "If it still is not ready or does not add up, tell the user, and give her its `continue_url`.",
    "page_unreadable": "The cart could not be read, so the owner was not asked. Read it with the shop's "
    "own tool, and try again once that works.",
    "order_rejected": "The shop turned it down, and no order was placed. Correct what its answer names, and "
    "call the order tool again. If that changes the cart or the call, the owner is asked again.",
    "shop_unreachable": f"No order left. The approval is still good, so {_CALL_AGAIN}.",
    "already_ordered": "This cart has been ordered. Do not order again, unless the user wants a second "
    "order: then make a new cart, and call request_purchase if its order is stopped like this one.",
    "unknown": _IN_DOUBT,
}


def after_a_stop(reason: str | None, cause: str | None) -> str:
    if reason is None:
        return _IN_DOUBT
    advice = _BY_REASON.get(reason) or next_steps.advice_on(reason)
    return f"Stopped ({reason}){f': {cause}' if cause else ''}. {advice}"


def after(status: PurchaseStatus) -> str:
    receipt, failure = status.receipt, status.last_failure
    if status.state is PurchaseState.ASKED:
        return f"Nothing has been ordered yet. {next_steps.while_asked(status)}"
    if status.state is PurchaseState.ORDERED and receipt and status.purchase.order is CardSent.YES:
        if receipt.verdict is Verdict.NOT_SEEN:
            return (
                "The call reached the shop, and only its answer says more. Do not repeat it. Tell the user."
            )
        if not (receipt.total_differs or receipt.confirmed_total):
            return "The shop accepted the order. Do not order again. Tell the user."
    if status.state is PurchaseState.APPROVED and failure and failure.reason != "not_approved":
        return after_a_stop(failure.reason, None)
    return _BY_STATE.get(status.state) or next_steps.after(status)
