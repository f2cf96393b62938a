"""A Pix code that the agent's side offers for an order. It is kept with its purchase, for an hour."""

from dataclasses import replace
from datetime import datetime, timedelta

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.pix_check import check_pix
from upay3food_domain.purchases.purchase import PixToPay, Purchase
from upay3food_domain.purchases.receipt import is_within

_KEPT_FOR = timedelta(hours=1)


def with_pix(purchase: Purchase, code: str, now: datetime) -> Purchase:
    """The first code stays, so that the one which the owner is looking at cannot be swapped."""
    approved, ordered = purchase.total, purchase.receipt.approved_total if purchase.receipt else None
    check = check_pix(code, ordered if ordered and approved and is_within(ordered, approved) else approved)
    if not check.valid:
        raise InvalidInput("purchase.bad_pix", reason=check.reason)
    may_be_less = purchase.ceiling is not None and ordered in (None, purchase.ceiling)
    is_right = check.verdict != "different" or (may_be_less and (check.difference_cents or 0) < 0)
    is_approved = is_right and (purchase.question.terms.recurring or not check.recurring)
    pix = PixToPay(
        code=code.strip() if is_approved else None,
        payee=check.payee,
        amount_cents=check.amount_cents,
        recurring=check.recurring,
        until=now + _KEPT_FOR,
    )
    return purchase if purchase.has_pix else replace(purchase, has_pix=True, pix=pix)
