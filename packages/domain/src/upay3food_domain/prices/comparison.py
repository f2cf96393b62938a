"""A cart beside comparable carts, by checkout total and never by item price."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Literal, TypeAlias

from upay3food_domain.prices.arithmetic import age_seconds, median
from upay3food_domain.prices.baskets import contents, lines_of, lines_pair
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.shops import by_shop, can_be_told_apart, same_city, same_shop
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.result import Result

Verdict: TypeAlias = Literal[
    "cheapest", "above_cheapest", "no_comparables", "not_comparable", "under_minimum"
]

COMPARISON_DAYS = 7
_LISTED = 20


@dataclass(frozen=True, slots=True)
class SeenTotal(Result):
    """A validated total, and where and when it was seen. `other_options` sets a rival beside this cart."""

    id: str
    merchant: Merchant | None
    total_cents: int
    currency: str
    observed_at: datetime
    age_seconds: int
    used_coupon: bool
    ordered: bool
    other_options: bool = False

    @classmethod
    def of(cls, cart: MarketObservation, now: datetime) -> "SeenTotal":
        return cls(
            cart.id,
            cart.merchant,
            cart.total_cents,
            cart.currency,
            cart.observed_at,
            age_seconds(cart.observed_at, now),
            used_coupon=cart.quote.discount_cents > 0,
            ordered=cart.ordered_at is not None,
        )


@dataclass(frozen=True, slots=True)
class Comparison(Result):
    """One cart's total beside those of comparable carts.

    `count`, `median_total_cents`, `cheapest_other` and `others` (cheapest first) are of other shops.

    `cheapest_total_cents` and `cheapest_used_coupon` take this cart in too, so `difference_cents`, the part
    of the total above the cheapest, is never negative. `saving_cents` is how far this total is below the
    next, and it is `tied` when that is nothing. `approximate` is true unless every line has a volume or a
    weight, and `may_differ` then names `flavours`, or `portions` for lines that were paired by title. It
    names `options` if a rival has other toppings. A bag `top_up_cents` under the minimum is no rival.
    """

    verdict: Verdict
    count: int = 0
    cheapest_total_cents: int | None = None
    difference_cents: int | None = None
    median_total_cents: int | None = None
    cheapest_used_coupon: bool = False
    cheapest_other: SeenTotal | None = None
    others: tuple[SeenTotal, ...] = ()
    approximate: bool = False
    days: float = COMPARISON_DAYS
    tied: bool = False
    saving_cents: int = 0
    may_differ: tuple[str, ...] = ()
    top_up_cents: int = 0


def compare(
    cart: MarketObservation,
    others: Iterable[MarketObservation],
    *,
    days: float = COMPARISON_DAYS,
    now: datetime | None = None,
) -> Comparison:
    """Compare with those of `others` seen within `days` of the cart. Ages count from `now`, else from it."""
    if cart.top_up_cents:
        return Comparison("under_minimum", days=days, top_up_cents=cart.top_up_cents)
    lines = lines_of(cart.quote)
    if lines is None:
        return Comparison("not_comparable", days=days)
    comparable = [
        other
        for other in others
        if _is_a_rival(other, cart)
        and abs(other.observed_at - cart.observed_at) <= timedelta(days=days)
        and other.currency == cart.currency
        and same_city(other.merchant, cart.merchant)
        and lines_pair(lines, lines_of(other.quote) or [])
    ]
    comparable.sort(key=lambda other: (other.observed_at, other.id), reverse=True)
    latest = sorted((shop[0] for shop in by_shop(comparable)), key=lambda other: other.total_cents)
    differences = {line.may_differ for line in lines if line.may_differ}
    differences.update("options" for other in latest if other.options != cart.options)
    may_differ = tuple(sorted(differences))
    approximate = bool(may_differ)
    if not latest:
        return Comparison("no_comparables", approximate=approximate, days=days)
    cheapest = min(cart, latest[0], key=lambda one: one.total_cents)
    listed = tuple(
        replace(SeenTotal.of(other, now or cart.observed_at), other_options=other.options != cart.options)
        for other in latest[:_LISTED]
    )
    return Comparison(
        "cheapest" if cheapest is cart else "above_cheapest",
        count=len(latest),
        cheapest_total_cents=cheapest.total_cents,
        difference_cents=cart.total_cents - cheapest.total_cents,
        median_total_cents=median(other.total_cents for other in latest),
        cheapest_used_coupon=cheapest.quote.discount_cents > 0,
        cheapest_other=listed[0],
        others=listed,
        approximate=approximate,
        days=days,
        tied=cart.total_cents == latest[0].total_cents,
        saving_cents=max(0, latest[0].total_cents - cart.total_cents),
        may_differ=may_differ,
    )


def _is_a_rival(other: MarketObservation, cart: MarketObservation) -> bool:
    """Where the shops are not named, the very same basket on one site may be her own."""
    if other.id == cart.id or other.top_up_cents or same_shop(other, cart):
        return False
    unnamed = other.source == cart.source and not can_be_told_apart(other, cart)
    return not (unnamed and contents(other.quote) == contents(cart.quote))
