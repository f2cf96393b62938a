"""What a model is told to do next. These sentences hold our own words and figures, and none of a page's."""

from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.checkout.checkout_tab import NoCheckout
from upay3food_domain.checkout.tool_calls.tool_server import NotCalled, ToolServerError
from upay3food_domain.errors import BrowserError, Upay3foodError
from upay3food_domain.money import Money
from upay3food_domain.purchases.approver import RelayUnreachable
from upay3food_domain.purchases.purchase import SPENT, PurchaseState
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.sent import CardSent
from upay3food_mcp.session import NoRelay
from upay3food_runtime.following import PurchaseStatus

NO_TOTAL = (
    "The page proves no total: see `quote.reasons`. Open any collapsed summary, or go on if delivery is "
    "still to be chosen. If this is the last step, call request_purchase: the owner will read it herself."
)
_LATER_STEP = (
    "If the page now shows a later step of this checkout, such as a dialog, a review or a payment page, "
    "call fill_card if it asks for a card, press its button once, and call purchase_status. Never press the "
    "same button again."
)
_PAUSED = (
    "Buying is paused, by the owner or because a shop confirmed an order that nobody approved. Press nothing "
    "more, and tell the user that only the owner can end that, on her page."
)
STATE_UNKNOWN = "The relay does not answer. Press nothing, and call purchase_status when it is back."
_IS_HELD = "The press is held, and has not reached the page. Do not press again, or leave the page. "
_UNDER_WAY = "A press is on its way. Press nothing, and call purchase_status with wait_seconds=40."
_ASK_AGAIN = "Call request_purchase again if the purchase is still wanted."
_ANOTHER_WAY = "Choose a saved card, a wallet or Pix on the page, or tell the user."
_A_REPEAT = "This cart was bought a moment ago: unless a second is wanted, call cancel_purchase. "
_NO_REPEAT = "Do not order again."
AFTER_A_REPEAT = {
    "already_ordered": "This press was stopped, as this cart has been ordered; the receipt is that order's. "
    "Only if the user wants a second order, call request_purchase.",
    "unknown": "This press was stopped, as an earlier one may have ordered this cart. Do not order again. "
    "Tell the user that the owner must ask the shop and resolve it on her page.",
}
_BY_STATE = {
    PurchaseState.APPROVED: "Approved. If the page asks for a card, call fill_card. Then press the order "
    "button once, and call purchase_status.",
    PurchaseState.DENIED: "The owner denied it, and no order went. Tell the user, and do not ask again.",
    PurchaseState.EXPIRED: f"It expired, and nothing went. {_ASK_AGAIN}",
    PurchaseState.CANCELLED: f"It was withdrawn, and nothing went under it. {_ASK_AGAIN}",
    PurchaseState.UNKNOWN: f"The press was delivered, so the order may have gone. {_LATER_STEP} If there is "
    "no such step, tell the user that the owner must ask the shop and resolve it on her page.",
}
_BY_REASON = {
    "no_such_purchase": "Use a purchase_id that an earlier answer or list_purchases gave.",
    "not_approved": "Call purchase_status, and follow its `next`.",
    "too_many": "Wait for the owner's answers, or call cancel_purchase for what is no longer wanted.",
    "no_card": _ANOTHER_WAY,
    "no_card_form": "Open the shop's card form and let it load, then call fill_card again. A saved card, "
    "a wallet and Pix need no fill_card.",
    "several_forms": "Leave one tab and one card form open, then call fill_card again.",
    "not_kept": f"Call fill_card once more. If it fails again: {_ANOTHER_WAY}",
    "not_understood": _ANOTHER_WAY,
    "encrypted_checkout": _ANOTHER_WAY,
    "destination_not_allowed": f"The relay does not know this card processor. {_ANOTHER_WAY}",
    "needs_cookies": f"The card did not go, as the relay cannot pay through this shop's form. {_ANOTHER_WAY}",
    "already_relayed": f"This approval has used the card. {_ANOTHER_WAY}",
    "card_removed": "The owner's card has changed. Call fill_card, and press the button again.",
    "order_rejected": "No order was placed. Correct what the page says is wrong, and press again. If "
    "that changes the address or the way to pay, the owner is asked again.",
    "shop_unreachable": "No order left. See what the page says, and press the button again.",
    "relay_unreachable": "No order goes meanwhile. Tell the user, and try again when the relay is back.",
    "quote_invalid": "The page's amounts changed during the press. Call request_purchase again.",
    "total_changed": "The page is not what was approved. Call request_purchase again.",
    "page_stale": "Reload the checkout's tab, check its total and choices, and call request_purchase.",
    "page_unreadable": "Close any alert on the page and let it finish loading, then press the button again.",
    "over_budget": "Change the cart, or ask the user for a higher budget. The owner has not been asked.",
    "paused": _PAUSED,
    "already_ordered": f"This cart has been ordered. {_NO_REPEAT}",
    "no_checkout": "Go on to the step that has the order button, and call this tool there. If you have just "
    "ordered, call purchase_status instead.",
    "no_call": "Call the shop's order tool, which asks the owner by itself.",
    "no_answer": "It may have been done: look before you try again.",
    "not_called": "Nothing was done. Try once more, and then tell the user.",
    "no_relay": "Tell the user to add --relay URL to this server's configuration.",
    "browser": "Call `browser` to start it or to try again; if that fails too, tell the user.",
}
_REASONS = {
    RelayUnreachable: "relay_unreachable",
    ToolServerError: "no_answer",
    NotCalled: "not_called",
    NoCheckout: "no_checkout",
    NoRelay: "no_relay",
}


def refusal(error: Upay3foodError) -> str:
    reason = "browser" if isinstance(error, BrowserError) else _REASONS.get(type(error), "refused")
    reason = error.reason if isinstance(error, PurchaseRefused | CardFormRefused) else reason
    return f"Not done ({reason}): {error}. {advice_on(reason)}"


def advice_on(reason: str) -> str:
    return _BY_REASON.get(reason, "Correct that, or tell the user.")


def after_a_rise(approved: Money | None, shown: Money) -> str:
    return (
        f"The owner approved {approved}, and the page now asks {shown}, which that approval does not cover. "
        "Call request_purchase again to ask for the new total, and leave the tab as it is."
    )


def while_asked(status: PurchaseStatus) -> str:
    return _A_REPEAT * ("repeat" in status.purchase.waits_because) + (
        f"The owner has been asked for {status.total or 'a total that she must read herself'}. "
        f"Give the user this link: {status.approval_url} "
        "Then call purchase_status with wait_seconds=40, until she has answered."
    )


def without_a_purchase(reason: str | None) -> str:
    if reason is None:
        return "A press is held while its page is read. Press nothing, and call browser_snapshot in a moment."
    return f"The press did not reach the page ({reason}). {advice_on(reason)}"


def after(status: PurchaseStatus) -> str:
    if status.is_paused:
        return _PAUSED
    if status.state not in SPENT and status.purchase.order is not CardSent.NO:
        return f"A press was delivered, and the owner has since said that it placed no order. {_ASK_AGAIN}"
    if status.state is PurchaseState.ASKED:
        return _IS_HELD * status.is_under_way + while_asked(status)
    if status.is_under_way and status.state in SPENT and not status.purchase.bank_is_waiting:
        return _UNDER_WAY
    if status.purchase.bank_is_waiting:
        return f"The bank is waiting for the owner to confirm. {_NO_REPEAT} Tell the user; keep the tab."
    if status.state is PurchaseState.ORDERED:
        return _after_an_order(status)
    failure = status.last_failure
    # A press that came before the approval is no longer news.
    if status.state is PurchaseState.APPROVED and failure and failure.reason != "not_approved":
        return f"Stopped ({failure.reason}). {_BY_REASON.get(failure.reason, _ANOTHER_WAY)}"
    return _BY_STATE[status.state]


def _after_an_order(status: PurchaseStatus) -> str:
    receipt = status.receipt
    if CardSent.MAYBE in (status.purchase.order, status.purchase.card):
        return f"The owner has checked with the shop, and says that it was paid. {_NO_REPEAT} Tell the user."
    if status.purchase.order is CardSent.NO or receipt is None:
        if receipt or (status.purchase.card_status or 0) >= 400:
            return f"The card went and was declined, and no order stands. {_ANOTHER_WAY}"
        if status.last_failure and (reason := status.last_failure.reason) != "not_approved":
            return f"The card went, then a stop came ({reason}). {_BY_REASON.get(reason, _ANOTHER_WAY)}"
        return (
            "The card went, and no order has been seen. If the page has a last step, press its button once."
        )
    if receipt.verdict is Verdict.NOT_SEEN:
        return f"No confirmation was seen, so the order may have gone. {_LATER_STEP} Otherwise tell the user."
    if receipt.total_differs:
        totals = f"{receipt.confirmed_total}, NOT the approved {receipt.approved_total or status.total}"
        return f"The shop accepted the order, and confirmed {totals}. {_NO_REPEAT} Tell the user both totals."
    pix = " The owner pays its Pix code from her page." * status.purchase.has_pix
    total = receipt.confirmed_total or receipt.approved_total
    accepted = f"The shop accepted the order{f' for {total}' if total else ''}.{pix}"
    if receipt.confirmed_total or pix:
        return f"{accepted} {_NO_REPEAT} Tell the user."
    payment_page = "If it has led to a payment page, pay there once, with fill_card for a card."
    return f"{accepted} {payment_page} {_NO_REPEAT} Tell the user."
