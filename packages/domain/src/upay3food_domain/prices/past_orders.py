"""Orders known only by their total, and every order counted once however many ways it was seen."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold
from upay3food_domain.money import Money
from upay3food_domain.prices.observation import MarketObservation, keep_in_utc
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.stored import Stored

# An export may tell the time in UTC, which is up to five hours from Brazil's clocks.
_SAME_ORDER, _SAME_DAY = timedelta(hours=5, minutes=30), timedelta(hours=12)


@dataclass(frozen=True, slots=True, kw_only=True)
class PastOrder(Stored):
    """An order known only by its total.

    It counts in spending and never in a comparison. One that is not `timed` stands at its day's noon.
    """

    id: str
    source: str
    merchant: Merchant | None
    ordered_at: datetime
    total_cents: int
    currency: str = "BRL"
    cancelled: bool = False
    timed: bool = True
    order_ref: str | None = None

    def __post_init__(self) -> None:
        keep_in_utc(self, "ordered_at")
        if Money(self.total_cents, self.currency).cents < 0:
            raise InvalidInput("prices.negative_total")


CartOrOrder = MarketObservation | PastOrder


@dataclass(slots=True)
class Order:
    """One order, and each way in which it was seen, the fullest first."""

    records: list[CartOrOrder]
    ordered_at: datetime

    @property
    def best(self) -> CartOrOrder:
        return self.records[0]

    @property
    def cancelled(self) -> bool:
        return any(isinstance(one, PastOrder) and one.cancelled for one in self.records)

    @property
    def total_only(self) -> bool:
        return isinstance(self.best, PastOrder)

    def to_dict(self) -> dict[str, Any]:
        return {
            "items": [],
            **self.best.to_dict(),
            "cancelled": self.cancelled,
            "total_only": self.total_only,
        }


def distinct_orders(from_pages: Iterable[CartOrOrder], rows: Iterable[PastOrder]) -> Iterator[Order]:
    """Each order once, in no particular order. Only a row that may repeat a page's order is kept in memory.

    The pages of one order share its reference. A row of an export has none, so it joins the nearest order
    with its shop and total that no other row has joined.
    """
    orders: dict[tuple[str, str], Order] = {}
    for seen in from_pages:
        if seen.ordered_at:
            key = seen.source, seen.order_ref or seen.id
            orders.setdefault(key, Order([], seen.ordered_at)).records.append(seen)

    by_total: defaultdict[object, list[Order]] = defaultdict(list)
    for order in orders.values():
        by_total[order.best.source, order.best.currency, order.best.total_cents].append(order)
    pairs: list[tuple[PastOrder, Order]] = []
    for row in rows:
        same_total = by_total.get((row.source, row.currency, row.total_cents), ())
        if candidates := [(row, order) for order in same_total if _may_be_the_same(row, order)]:
            pairs += candidates
        else:
            yield Order([row], row.ordered_at)

    unjoined, joined = {row.id: row for row, _ in pairs}, set()
    for row, order in sorted(pairs, key=lambda pair: _distance(*pair)):
        if row.id in unjoined and order.best.id not in joined:
            joined.add(order.best.id)
            order.records.append(unjoined.pop(row.id))
    yield from orders.values()
    yield from (Order([row], row.ordered_at) for row in unjoined.values())


def newest_first(orders: Iterable[Order], limit: int | None = None) -> list[Order]:
    def recency(order: Order) -> tuple[datetime, str]:
        return order.ordered_at, order.best.id

    return (
        sorted(orders, key=recency, reverse=True) if limit is None else heapq.nlargest(limit, orders, recency)
    )


def _may_be_the_same(row: PastOrder, order: Order) -> bool:
    is_near = abs(row.ordered_at - order.ordered_at) <= (_SAME_ORDER if row.timed else _SAME_DAY)
    return is_near and _name(order.best) in ("", _name(row))


def _distance(row: PastOrder, order: Order) -> tuple[bool, timedelta]:
    return row.cancelled != order.cancelled, abs(row.ordered_at - order.ordered_at)


def _name(seen: CartOrOrder) -> str:
    return fold(seen.merchant.name or "") if seen.merchant else ""


def seen_at(seen: CartOrOrder) -> datetime:
    return seen.ordered_at if isinstance(seen, PastOrder) else seen.observed_at


def is_to_come(ordered_at: datetime, now: datetime) -> bool:
    """A day is allowed for zones, and for an order with no time."""
    return ordered_at - now > timedelta(days=1)
