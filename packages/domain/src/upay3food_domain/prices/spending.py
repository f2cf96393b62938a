"""Where the money goes: one total split into food and fees, and orders added up by month and by shop."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import tzinfo
from functools import reduce
from typing import Any

from upay3food_domain.prices.arithmetic import percent
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder, Order
from upay3food_domain.prices.products import product_of
from upay3food_domain.prices.shops import best_known, by_shop
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.result import Result


@dataclass(frozen=True, slots=True)
class Breakdown(Result):
    """Food and fees add up to the total, as the discount has already come off.

    `fees_discount_cents` is the part of it that came off the fees: a coupon for delivery, and whatever is
    more than the food. Unless `is_food`, the food is better called the items.
    """

    currency: str
    total_cents: int
    food_cents: int
    fees_cents: int
    discount_cents: int
    fees_percent: int
    fees_discount_cents: int
    is_food: bool

    @classmethod
    def of(cls, cart: MarketObservation) -> "Breakdown":
        quote = cart.quote
        total, discount = quote.total_cents, quote.discount_cents
        off_delivery = min(quote.quote.delivery_discount_cents, quote.delivery_fee_cents, discount)
        food = max(0, quote.subtotal_cents - discount + off_delivery)
        off_fees = discount - (quote.subtotal_cents - food)
        return cls(
            quote.currency,
            total,
            food,
            total - food,
            discount,
            percent(total - food, total),
            off_fees,
            _is_food(cart),
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class Spending(Result):
    """`items + delivery + service + other_fees − discount + unsplit = total = food + fees + unsplit`.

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
    """`month` is written `2026-01`."""

    month: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ShopSpending(Spending):
    """`shops` is more than one on the line that adds up the rest."""

    merchant: Merchant | None
    shops: int


def spending_by_month(orders: Iterable[Order], zone: tzinfo | None) -> list[MonthlySpending]:
    """Each order counts in its month in `zone`. The latest month comes first."""
    months: defaultdict[tuple[str, str], list[CartOrOrder]] = defaultdict(list)
    for order in orders:
        if not order.cancelled:
            months[f"{order.ordered_at.astimezone(zone):%Y-%m}", order.best.currency].append(order.best)
    return [
        MonthlySpending(month=month, currency=currency, **_added_up(months[month, currency]))
        for month, currency in sorted(months, reverse=True)
    ]


def spending_by_shop(orders: Iterable[Order], most: int | None = None) -> list[ShopSpending]:
    """The shop where most was spent comes first. Those after the `most` of a currency share one line."""
    currencies: defaultdict[str, list[list[CartOrOrder]]] = defaultdict(list)
    for shop in by_shop(order.best for order in orders if not order.cancelled):
        for currency in {seen.currency for seen in shop}:
            currencies[currency].append([seen for seen in shop if seen.currency == currency])
    found = []
    for currency, shops in sorted(currencies.items()):
        shops.sort(key=lambda shop: -sum(seen.total_cents for seen in shop))
        rest = shops[most:] if most and len(shops) > most + 1 else []
        for shop in shops[: len(shops) - len(rest)]:
            merchant = reduce(best_known, (seen.merchant for seen in shop))
            found.append(ShopSpending(merchant=merchant, shops=1, currency=currency, **_added_up(shop)))
        if rest:
            sums = _added_up([seen for shop in rest for seen in shop])
            found.append(ShopSpending(merchant=None, shops=len(rest), currency=currency, **sums))
    return found


def _added_up(orders: Sequence[CartOrOrder]) -> dict[str, Any]:
    quotes = [order.quote for order in orders if isinstance(order, MarketObservation)]
    splits = [Breakdown.of(order) for order in orders if isinstance(order, MarketObservation)]
    total = sum(order.total_cents for order in orders)
    food, fees = sum(split.food_cents for split in splits), sum(split.fees_cents for split in splits)
    return {
        "orders": len(orders),
        "total_cents": total,
        "food_cents": food,
        "fees_cents": fees,
        "discount_cents": sum(quote.discount_cents for quote in quotes),
        "fees_percent": percent(fees, food + fees),
        "items_cents": sum(quote.subtotal_cents for quote in quotes),
        "delivery_cents": sum(quote.delivery_fee_cents for quote in quotes),
        "service_cents": sum(quote.service_fee_cents for quote in quotes),
        "other_fees_cents": sum(quote.other_fees_cents for quote in quotes),
        "fees_discount_cents": sum(split.fees_discount_cents for split in splits),
        "unsplit_cents": total - food - fees,
        "unsplit_orders": len(orders) - len(quotes),
        "is_food": all(split.is_food for split in splits),
    }


def _is_food(cart: MarketObservation) -> bool:
    """iFood has pharmacies too, and elsewhere a "Caneca Café" is a mug."""
    kinds = (product_of(item.title).kind for item in cart.quote.items)
    return cart.source == "ifood.com.br" and any(kind and kind.course for kind in kinds)
