"""The same basket at the same shop, over time."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from upay3food_domain.folding import fold
from upay3food_domain.prices.arithmetic import median
from upay3food_domain.prices.baskets import contents
from upay3food_domain.prices.comparison import SeenTotal
from upay3food_domain.prices.item_prices import ItemPrices
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder
from upay3food_domain.prices.shops import by_shop, same_shop
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.reading.quote import ItemLine
from upay3food_domain.result import Result

_CHARTED = 60


@dataclass(frozen=True, slots=True)
class BasketHistory(Result):
    """The figures cover all `count` carts; `points` are the latest of them, oldest first.

    `previous` is the cart before the latest, and `change_cents` how much more the latest cost.
    """

    merchant: Merchant | None
    items: tuple[ItemLine, ...]
    currency: str
    count: int
    lowest_cents: int
    median_cents: int
    latest_cents: int
    new_low: bool
    previous: SeenTotal | None
    change_cents: int | None
    points: tuple[SeenTotal, ...]


def history_of(cart: MarketObservation, others: Iterable[MarketObservation], now: datetime) -> BasketHistory:
    """The history that ends with `cart`."""
    basket = contents(cart.quote), cart.options
    before = [
        other
        for other in others
        if other.id != cart.id
        and other.observed_at <= cart.observed_at
        and same_shop(other, cart)
        and (contents(other.quote), other.options) == basket
    ]
    return _history([*sorted(before, key=lambda other: other.observed_at), cart], now)


def basket_histories(newest_first: Iterable[MarketObservation], now: datetime) -> list[BasketHistory]:
    """One for each basket at each shop, the one seen last first."""
    baskets: defaultdict[object, list[MarketObservation]] = defaultdict(list)
    for cart in newest_first:
        baskets[contents(cart.quote), cart.options].append(cart)
    series = [carts for basket in baskets.values() for carts in by_shop(basket)]
    series.sort(key=lambda carts: carts[0].observed_at, reverse=True)
    return [_history(carts[::-1], now) for carts in series]


def mentions(seen: CartOrOrder | ItemPrices, text: str) -> bool:
    """Whether every word of `text` is in the shop's name, its city, the site or an item's title."""
    if not text:
        return True
    said = [seen.source, *((seen.merchant.name, seen.merchant.city) if seen.merchant else ())]
    if isinstance(seen, MarketObservation):
        said += [item.title for item in seen.quote.items]
    elif isinstance(seen, ItemPrices):
        said.append(seen.title)
    folded = fold(" ".join(filter(None, said)))
    return all(word in folded for word in fold(text).split())


def _history(oldest_first: list[MarketObservation], now: datetime) -> BasketHistory:
    *before, latest = oldest_first
    totals = [cart.total_cents for cart in oldest_first]
    points = tuple(SeenTotal.of(cart, now) for cart in oldest_first[-_CHARTED:])
    return BasketHistory(
        merchant=latest.merchant,
        items=latest.quote.items,
        currency=latest.currency,
        count=len(totals),
        lowest_cents=min(totals),
        median_cents=median(totals),
        latest_cents=latest.total_cents,
        new_low=bool(before) and not latest.top_up_cents and latest.total_cents < min(totals[:-1]),
        previous=points[-2] if before else None,
        change_cents=latest.total_cents - before[-1].total_cents if before else None,
        points=points,
    )
