"""What is known of an order that went."""

from dataclasses import dataclass, fields, replace
from enum import StrEnum
from typing import Any

from upay3food_domain.money import Money


class Verdict(StrEnum):
    """What the shop made of an order."""

    ACCEPTED = "accepted"
    """The shop took the order. With Pix or a boleto it has still to be paid."""
    REJECTED = "rejected"
    NOT_SEEN = "not_seen"
    """The shop answered, and neither its answer nor its page said what became of the order."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    """What the shop said of an order. What was not seen is None.

    `approved_total` is the total that was proved as the order went. `ceiling` is the most that the owner
    allowed where none was read.
    """

    verdict: Verdict
    status: int | None = None
    order_number: str | None = None
    approved_total: Money | None = None
    confirmed_total: Money | None = None
    ceiling: Money | None = None

    @property
    def total_differs(self) -> bool | None:
        """None unless both totals were seen, or the confirmed one is over the ceiling."""
        if (confirmed := self.confirmed_total) is None:
            return None
        if self.ceiling and self.approved_total in (None, self.ceiling):
            return None if is_within(confirmed, self.ceiling) else True
        return None if self.approved_total is None else self.approved_total != confirmed

    def added_to(self, earlier: "Receipt | None") -> "Receipt":
        """A later receipt of the same order, with whatever only the earlier one saw."""
        seen = {each.name: value for each in fields(self) if (value := getattr(self, each.name)) is not None}
        return replace(earlier, **seen) if earlier else self

    def to_dict(self) -> dict[str, Any]:
        approved, confirmed = self.approved_total, self.confirmed_total
        return {
            "verdict": self.verdict.value,
            "status": self.status,
            "order_number": self.order_number,
            "approved_total_cents": approved and approved.cents,
            "currency": approved and approved.currency,
            "confirmed_total_cents": confirmed and confirmed.cents,
            "confirmed_currency": confirmed and confirmed.currency,
            "total_differs": self.total_differs,
        }


def is_within(total: Money, most: Money) -> bool:
    return total.currency == most.currency and total.cents <= most.cents
