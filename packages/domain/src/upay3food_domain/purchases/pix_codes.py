"""Pix codes that wait for the owner to pay them. A code can pay, so it is kept in memory alone."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.prices.pix_check import PixCheck, check_pix
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.receipt import is_within

_KEPT_FOR = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class PixToPay:
    """`code` is None when it asks for another amount than the order's, or for more than its ceiling."""

    check: PixCheck
    code: str | None = field(repr=False)
    until: datetime


class PixCodes:
    """Threads may share it, as each change is a single operation on a dict."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._kept: dict[str, PixToPay] = {}

    def keep(self, purchase: Purchase, code: str) -> None:
        """The first code stays, so that the one which the owner is looking at cannot be swapped."""
        approved = purchase.total
        ordered = purchase.receipt.approved_total if purchase.receipt else None
        is_lower = ordered and approved and is_within(ordered, approved)
        check = check_pix(code, ordered if is_lower else approved)
        if purchase.ceiling and ordered in (None, purchase.ceiling) and (check.difference_cents or 0) < 0:
            check = check_pix(code, Money(check.amount_cents or 0))
        if not check.valid:
            raise InvalidInput(f"that is not a valid Pix code ({check.reason})")
        now = self._clock()
        pix = PixToPay(check, code.strip() if check.passed else None, now + _KEPT_FOR)
        for name, old in self._kept.copy().items():
            if now >= old.until:
                self._kept.pop(name, None)
        self._kept.setdefault(purchase.id, pix)

    def of(self, purchase_id: str) -> PixToPay | None:
        pix = self._kept.get(purchase_id)
        return pix if pix and self._clock() < pix.until else None
