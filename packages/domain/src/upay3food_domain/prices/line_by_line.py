"""A bag that nothing compares with as a whole, a line at a time. These are item prices, without fees."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from upay3food_domain.prices.arithmetic import age_seconds, divide
from upay3food_domain.prices.baskets import Line, line_of
from upay3food_domain.prices.estimates import cheapest_match, open_rivals
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.products import product_of
from upay3food_domain.prices.shops import by_shop, same_city, same_shop
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.result import Result

_LISTED = 12


@dataclass(frozen=True, slots=True)
class LineComparison(Result):
    """One unit here, beside the cheapest at another shop. A negative difference is a saving."""

    title: str
    currency: str
    price_cents: int
    other_title: str
    other_price_cents: int
    from_price: bool
    difference_cents: int
    merchant: Merchant | None
    seen_at: datetime
    age_seconds: int
    approximate: bool


class _Rival(NamedTuple):
    source: str
    merchant: Merchant | None
    title: str
    cents: int
    from_price: bool
    seen_at: datetime
    options: str | None = None


def line_by_line(
    cart: MarketObservation,
    carts_with: Callable[[Line], Iterable[MarketObservation]],
    menus: Sequence[SeenMenu],
    now: datetime,
) -> tuple[LineComparison, ...]:
    """Only the latest price of each shop counts. A line with no rival, or that is free, is left out."""
    found, shops = [], open_rivals(cart, menus)
    for item in {item.title: item for item in cart.quote.items[:_LISTED] if item.line_total_cents}.values():
        if (line := line_of(product_of(item.title))) is None:
            continue
        rivals = list(_in_carts(cart, line, carts_with(line)))
        for seen in shops:
            if match := cheapest_match(item, seen):
                offer = match.title, match.price_cents, match.from_price
                rivals.append(_Rival(seen.source, seen.merchant, *offer, seen.seen_at))
        rivals.sort(key=lambda rival: (rival.seen_at, -rival.cents), reverse=True)
        if best := min((shop[0] for shop in by_shop(rivals)), key=lambda rival: rival.cents, default=None):
            each = divide(item.line_total_cents, item.quantity)
            found.append(
                LineComparison(
                    *(item.title, cart.currency, each, best.title, best.cents, best.from_price),
                    difference_cents=each - best.cents,
                    merchant=best.merchant,
                    seen_at=best.seen_at,
                    age_seconds=age_seconds(best.seen_at, now),
                    approximate=line.may_differ is not None or best.options != cart.options,
                )
            )
    return tuple(found)


def _in_carts(cart: MarketObservation, line: Line, others: Iterable[MarketObservation]) -> Iterator[_Rival]:
    for other in others:
        if other.id != cart.id and same_city(other.merchant, cart.merchant) and not same_shop(other, cart):
            for item in other.quote.items:
                if item.line_total_cents and line.pairs_with(line_of(product_of(item.title))):
                    each = divide(item.line_total_cents, item.quantity)
                    yield _Rival(
                        other.source,
                        other.merchant,
                        item.title,
                        each,
                        False,
                        other.observed_at,
                        other.options,
                    )
