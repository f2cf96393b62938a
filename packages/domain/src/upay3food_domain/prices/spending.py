"""Where the money goes: one total split into food and fees, and orders added up by month."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import tzinfo

from upay3food_domain.prices.arithmetic import percent
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.result import Result
from upay3food_domain.reading.gate import ValidQuote


@dataclass(frozen=True, slots=True)
class Breakdown(Result):
    """Food and fees add up to the total. The discount has already come off: the food first, then the fees."""

    currency: str
    total_cents: int
    food_cents: int
    fees_cents: int
    discount_cents: int
    fees_percent: int

    @classmethod
    def of(cls, quote: ValidQuote) -> "Breakdown":
        total = quote.total_cents
        food = max(0, quote.subtotal_cents - quote.discount_cents)
        return cls(
            quote.currency, total, food, total - food, quote.discount_cents, percent(total - food, total)
        )


@dataclass(frozen=True, slots=True)
class MonthlySpending(Result):
    """`month` is written `2026-01`."""

    month: str
    currency: str
    orders: int
    total_cents: int
    food_cents: int
    fees_cents: int
    discount_cents: int
    fees_percent: int


def spending_by_month(carts: Iterable[MarketObservation], zone: tzinfo | None) -> list[MonthlySpending]:
    """Only ordered carts count, in the month of their order in `zone`. The latest month comes first."""
    months: defaultdict[tuple[str, str], list[Breakdown]] = defaultdict(list)
    for cart in carts:
        if cart.ordered_at:
            months[f"{cart.ordered_at.astimezone(zone):%Y-%m}", cart.currency].append(
                Breakdown.of(cart.quote)
            )
    return [_added_up(*key, months[key]) for key in sorted(months, reverse=True)]


def _added_up(month: str, currency: str, orders: list[Breakdown]) -> MonthlySpending:
    total = sum(order.total_cents for order in orders)
    fees = sum(order.fees_cents for order in orders)
    discount = sum(order.discount_cents for order in orders)
    return MonthlySpending(
        month, currency, len(orders), total, total - fees, fees, discount, percent(fees, total)
    )
