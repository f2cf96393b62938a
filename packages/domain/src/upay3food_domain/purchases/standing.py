"""The status of a purchase as its owner is shown it."""

from datetime import datetime, timedelta
from enum import StrEnum, auto

from upay3food_domain.purchases.purchase import Kind, Purchase, PurchaseState
from upay3food_domain.sent import CardSent

_SENDING_FOR = timedelta(seconds=90)


class Standing(StrEnum):
    """The status that the owner is shown, which is finer than a purchase's state."""

    ASKED = auto()
    APPROVED = auto()
    DENIED = auto()
    EXPIRED = auto()
    CANCELLED = auto()
    ORDERED = auto()
    UNKNOWN = auto()
    UNAPPROVED = auto()
    SENDING = auto()
    BANK_WAITING = auto()
    CARD_SENT = auto()
    DECLINED = auto()
    UNCONFIRMED = auto()
    PIX_TO_PAY = auto()
    PIX_UNCONFIRMED = auto()
    PAID = auto()


def standing_of(purchase: Purchase, now: datetime) -> Standing:
    if purchase.state not in (PurchaseState.ORDERED, PurchaseState.UNKNOWN):
        return Standing(purchase.state)
    if purchase.said_paid:
        return Standing.PAID if purchase.has_pix else Standing.ORDERED
    if purchase.bank_is_waiting:
        return Standing.BANK_WAITING
    if purchase.pix and purchase.pix.code:
        return Standing.PIX_TO_PAY
    if purchase.state is PurchaseState.UNKNOWN:
        if purchase.kind is Kind.UNAPPROVED_ORDER:
            return Standing.UNAPPROVED
        return Standing.SENDING if _is_sending(purchase, now) else Standing.UNKNOWN
    if purchase.has_pix:
        return Standing.PIX_UNCONFIRMED
    # With a `maybe`, only the owner can have made it `ordered`.
    if purchase.is_accepted or CardSent.MAYBE in (purchase.order, purchase.card):
        return Standing.ORDERED
    if purchase.is_declined:
        return Standing.DECLINED
    return Standing.CARD_SENT if purchase.order is CardSent.NO else Standing.UNCONFIRMED


def _is_sending(purchase: Purchase, now: datetime) -> bool:
    """An outcome may still come by itself. After that, the agent or the relay has stopped."""
    is_awaited = purchase.card_call is not None if purchase.card is CardSent.MAYBE else purchase.awaits_report
    return is_awaited and now - purchase.changed_at < _SENDING_FOR
