"""What an order would cost, going by a menu. An estimate is its own type: it is never a validated total."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import TypeAlias

from upay3food_domain.prices.arithmetic import age_seconds, median
from upay3food_domain.prices.baskets import line_of
from upay3food_domain.prices.menus import SeenMenu, on_sale
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.products import product_of, product_on
from upay3food_domain.prices.shops import same_city, same_shop
from upay3food_domain.reading.page_reading import MenuItem, Merchant
from upay3food_domain.reading.quote import ItemLine
from upay3food_domain.result import Result

LastServiceFee: TypeAlias = Callable[[SeenMenu], int | None]
"""The service fee last observed at a menu's shop, or else on its site."""

_LISTED = 5


@dataclass(frozen=True, slots=True)
class EstimatedLine(Result):
    title: str
    quantity: int
    price_cents: int
    from_price: bool
    url: str | None
    by_weight: bool

    @classmethod
    def of(cls, item: MenuItem, cents: int, quantity: int) -> "EstimatedLine":
        return cls(item.title, quantity, cents, item.from_price, item.url, bool(item.rate))


@dataclass(frozen=True, slots=True, kw_only=True)
class Estimate(Result):
    """The likely cost of an order at one shop.

    `unknown` names what the sum leaves out: `delivery_fee`, `service_fee`, `minimum_order`, and `options`
    for an "A partir de" price or a bag's toppings. `top_up_cents` is what must be added to reach the
    shop's minimum order.
    """

    merchant: Merchant
    currency: str
    lines: tuple[EstimatedLine, ...]
    items_cents: int
    top_up_cents: int
    delivery_fee_cents: int | None
    service_fee_cents: int | None
    minimum_order_cents: int | None
    estimated_total_cents: int
    unknown: tuple[str, ...]
    seen_at: datetime
    age_seconds: int
    delivery_minutes: tuple[int, int] | None = None
    estimate: bool = field(default=True, init=False)


def ranking_among(orders: Iterable[Estimate]) -> Callable[[Estimate], tuple[int, int, int]]:
    """A shop must not win by hiding its delivery fee, so there it ranks as if it charged the usual one."""
    fees = {order.merchant: order.delivery_fee_cents for order in orders}
    usual = median([fee for fee in fees.values() if fee is not None] or [0])
    return lambda order: (
        order.estimated_total_cents + usual * (order.delivery_fee_cents is None),
        len(order.unknown),
        order.top_up_cents,
    )


def estimate(seen: SeenMenu, lines: Sequence[EstimatedLine], fees: LastServiceFee, now: datetime) -> Estimate:
    menu = seen.menu
    items = sum(line.price_cents * line.quantity for line in lines)
    top_up = max(0, (menu.minimum_order_cents or 0) - items)
    service = fees(seen)
    missing = {
        "delivery_fee": menu.delivery_fee_cents is None,
        "service_fee": service is None,
        "minimum_order": menu.minimum_order_cents is None,
        "options": any(line.from_price for line in lines),
    }
    return Estimate(
        merchant=seen.merchant,
        currency=menu.currency,
        lines=tuple(lines),
        items_cents=items,
        top_up_cents=top_up,
        delivery_fee_cents=menu.delivery_fee_cents,
        service_fee_cents=service,
        minimum_order_cents=menu.minimum_order_cents,
        estimated_total_cents=items + top_up + (menu.delivery_fee_cents or 0) + (service or 0),
        unknown=tuple(name for name, absent in missing.items() if absent),
        seen_at=seen.seen_at,
        age_seconds=age_seconds(seen.seen_at, now),
        delivery_minutes=menu.delivery_minutes,
    )


def open_rivals(cart: MarketObservation, menus: Iterable[SeenMenu]) -> list[SeenMenu]:
    """The other shops that the cart could have been ordered from."""
    return [
        seen
        for seen in menus
        if seen.menu.currency == cart.currency
        and same_city(seen.merchant, cart.merchant)
        and not (seen.menu.closed or same_shop(seen, cart))
    ]


def estimates_elsewhere(
    cart: MarketObservation, menus: Iterable[SeenMenu], fees: LastServiceFee, now: datetime
) -> tuple[Estimate, ...]:
    """The cart at each other shop whose menu has a match for every line, cheapest first."""
    found = []
    for seen in open_rivals(cart, menus):
        lines = [line for item in cart.quote.items if (line := cheapest_match(item, seen))]
        if len(lines) == len(cart.quote.items):
            order = estimate(seen, lines, fees, now)
            unknown = dict.fromkeys([*order.unknown, *["options"] * bool(cart.options)])
            found.append(replace(order, unknown=tuple(unknown)))
    return tuple(sorted(found, key=ranking_among(found))[:_LISTED])


def cheapest_match(line: ItemLine, seen: SeenMenu) -> EstimatedLine | None:
    product = product_of(line.title)
    wanted = line_of(product)
    for item, cents in sorted(on_sale(seen.menu), key=lambda sold: (sold[1], sold[0].from_price)):
        if wanted and ((other := product_on(item)).name == product.name or wanted.pairs_with(line_of(other))):
            return EstimatedLine.of(item, cents, line.quantity)
    return None
