"""A Pix code that waits for the owner to pay it. It is kept with its purchase, for an hour."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.prices.pix_check import check_pix

_KEPT_FOR = timedelta(hours=1)


@dataclass(frozen=True, slots=True, kw_only=True)
class PixToPay:
    """`code` is None when it asks for something that she has not approved."""

    code: str | None = field(repr=False)
    payee: str | None
    amount_cents: int | None
    recurring: bool
    until: datetime

    @classmethod
    def checked(
        cls, code: str, total: Money | None, now: datetime, *, may_be_less: bool, may_recur: bool
    ) -> "PixToPay":
        if not (check := check_pix(code, total)).valid:
            raise InvalidInput(f"that is not a valid Pix code ({check.reason})")
        is_right = check.verdict != "different" or (may_be_less and (check.difference_cents or 0) < 0)
        return cls(
            code=code.strip() if is_right and (may_recur or not check.recurring) else None,
            payee=check.payee,
            amount_cents=check.amount_cents,
            recurring=check.recurring,
            until=now + _KEPT_FOR,
        )
