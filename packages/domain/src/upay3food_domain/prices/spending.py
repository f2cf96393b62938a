"""Orders added up by month and by shop. An order is added as it is read, and is not kept."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields
from datetime import datetime, tzinfo
from functools import reduce
from typing import Any

from upay3food_domain.prices.arithmetic import percent
from upay3food_domain.prices.breakdown import Breakdown
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder, Order
from upay3food_domain.prices.shops import best_known, by_shop
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.result import Result


@dataclass(frozen=True, slots=True, kw_only=True)
class Spending(Result):
    """The sums of some orders in one currency.

    `items + delivery + service + other_fees − discount + unsplit = total = food + fees + unsplit`.

    `unsplit_cents` is what the orders known only by their total cost. They are left out of `fees_percent`.
    """

    currency: str
    orders: int
    total_cents: int
    food_cents: int
    fees_cents: int
    discount_cents: int
    fees_percent: int
    items_cents: int
    delivery_cents: int
    service_cents: int
    other_fees_cents: int
    fees_discount_cents: int
    unsplit_cents: int
    unsplit_orders: int
    is_food: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class MonthlySpending(Spending):
    """One month's spending. `month` is written `2026-01`."""

    month: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ShopSpending(Spending):
    """The spending at one shop. `shops` is more than one on the line that adds up the rest."""

    merchant: Merchant | None
    shops: int


class MonthlyTally:
    """Adds each order that was not cancelled to its month in `zone`."""

    def __init__(self, orders: Iterable[Order] = (), zone: tzinfo | None = None) -> None:
        self._zone = zone
        self._months: defaultdict[tuple[int, int, str], Counter[str]] = defaultdict(Counter)
        for order in orders:
            self.add(order)

    def add(self, order: Order) -> None:
        if not order.cancelled:
            at = order.ordered_at.astimezone(self._zone)
            _add(self._months[at.year, at.month, order.best.currency], order.best)

    def lines(self) -> list[MonthlySpending]:
        """The latest month comes first."""
        return [
            MonthlySpending(month=f"{year}-{month:02}", currency=currency, **_figures([sums]))
            for (year, month, currency), sums in sorted(self._months.items(), reverse=True)
        ]


@dataclass(slots=True)
class _ShopSums:
    """The orders in one currency that name their shop in the same way. `latest` identifies the newest."""

    source: str
    merchant: Merchant | None
    currency: str
    latest: tuple[datetime, str]
    sums: Counter[str] = field(default_factory=Counter)


class ShopTally:
    """Adds each order that was not cancelled to its shop. One that names no shop stands alone."""

    def __init__(self, orders: Iterable[Order] = ()) -> None:
        self._parts: dict[object, _ShopSums] = {}
        for order in orders:
            self.add(order)

    def add(self, order: Order) -> None:
        if order.cancelled:
            return
        seen = order.best
        key, recency = (seen.source, seen.merchant or seen.id, seen.currency), (order.ordered_at, seen.id)
        if (part := self._parts.get(key)) is None:
            part = self._parts[key] = _ShopSums(seen.source, seen.merchant, seen.currency, recency)
        part.latest = max(part.latest, recency)
        _add(part.sums, seen)

    def lines(self, most: int | None = None) -> list[ShopSpending]:
        """The shop where most was spent comes first. Those after the `most` of a currency share one line."""
        currencies: defaultdict[str, list[list[_ShopSums]]] = defaultdict(list)
        for shop in by_shop(sorted(self._parts.values(), key=lambda part: part.latest, reverse=True)):
            for currency in {part.currency for part in shop}:
                currencies[currency].append([part for part in shop if part.currency == currency])
        found = []
        for currency, shops in sorted(currencies.items()):
            shops.sort(key=lambda shop: -sum(part.sums["total_cents"] for part in shop))
            rest = shops[most:] if most and len(shops) > most + 1 else []
            for shop in shops[: len(shops) - len(rest)]:
                merchant = reduce(best_known, (part.merchant for part in shop))
                figures = _figures(part.sums for part in shop)
                found.append(ShopSpending(merchant=merchant, shops=1, currency=currency, **figures))
            if rest:
                figures = _figures(part.sums for shop in rest for part in shop)
                found.append(ShopSpending(merchant=None, shops=len(rest), currency=currency, **figures))
        return found


def _add(sums: Counter[str], order: CartOrOrder) -> None:
    sums["orders"] += 1
    sums["total_cents"] += order.total_cents
    if not isinstance(order, MarketObservation):
        sums["unsplit_orders"] += 1
        sums["unsplit_cents"] += order.total_cents
        return
    quote, split = order.quote, Breakdown.of(order)
    sums.update(
        food_cents=split.food_cents,
        fees_cents=split.fees_cents,
        discount_cents=quote.discount_cents,
        items_cents=quote.subtotal_cents,
        delivery_cents=quote.delivery_fee_cents,
        service_cents=quote.service_fee_cents,
        other_fees_cents=quote.other_fees_cents,
        fees_discount_cents=split.fees_discount_cents,
        not_food=int(not split.is_food),
    )


def _figures(parts: Iterable[Counter[str]]) -> dict[str, Any]:
    """The fields of a `Spending`, but for its currency."""
    sums: Counter[str] = Counter()
    for part in parts:
        sums.update(part)
    return {one.name: sums[one.name] for one in fields(Spending) if one.name != "currency"} | {
        "fees_percent": percent(sums["fees_cents"], sums["food_cents"] + sums["fees_cents"]),
        "is_food": not sums["not_food"],
    }
