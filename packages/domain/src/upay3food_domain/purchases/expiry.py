"""What time alone does to a purchase."""

from dataclasses import replace
from datetime import datetime

from upay3food_domain.purchases.purchase import APPROVED_FOR, OPEN, Purchase, PurchaseState


def as_of(purchase: Purchase, now: datetime, keys_seal: str) -> Purchase:
    """An approval also ends with the keys under which it was given. An authorization is only refused."""
    if (
        purchase.keys_seal not in (None, keys_seal)
        and now < purchase.expires_at
        and not purchase.authorization
    ):
        purchase = replace(purchase, expires_at=now)
    if purchase.pix and now >= purchase.pix.until:
        purchase = replace(purchase, pix=None)
    if purchase.undo and now >= purchase.undo.until:
        purchase = replace(purchase, undo=None)
    if now < purchase.expires_at + APPROVED_FOR * purchase.bank_is_waiting:
        return purchase
    if purchase.state in OPEN or (purchase.awaits_order and purchase.is_declined):
        return purchase.closed(PurchaseState.EXPIRED, purchase.expires_at)
    if purchase.awaits_order or purchase.bank_is_waiting:
        # If no confirmation followed the card or the bank's question, only the owner can say.
        is_confirmed = purchase.receipt is not None and purchase.receipt.confirmed_total is not None
        return purchase.closed(purchase.state if is_confirmed else PurchaseState.UNKNOWN, purchase.expires_at)
    return purchase
