"""What is known of an order that went."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from upay3food_domain.money import Money


class Verdict(StrEnum):
    ACCEPTED = "accepted"
    """The shop took the order. With Pix or a boleto it has still to be paid."""
    REJECTED = "rejected"
    NOT_SEEN = "not_seen"
    """The shop answered, and neither its answer nor its page said what became of the order."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Receipt:
    """`approved_total` is the one that was proved as the order went. What was not seen is None."""

    verdict: Verdict
    status: int | None = None
    order_number: str | None = None
    approved_total: Money | None = None
    confirmed_total: Money | None = None

    @property
    def total_differs(self) -> bool:
        return None not in (self.approved_total, self.confirmed_total) and (
            self.approved_total != self.confirmed_total
        )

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
