"""The best buy among the menus seen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from upay3food_domain.prices.estimates import Estimate, EstimatedLine, LastServiceFee, estimate
from upay3food_domain.prices.menus import SeenMenu, on_sale
from upay3food_domain.prices.products import TUB_FROM, Form, product_of
from upay3food_domain.prices.result import Result
from upay3food_domain.prices.sizes import Size
from upay3food_domain.prices.wishes import Wish
from upay3food_domain.reading.page_reading import MenuItem

Outcome: TypeAlias = Literal["found", "nearest_size", "over_budget", "no_match", "no_menus"]

_LISTED = 20


@dataclass(frozen=True, slots=True)
class Offer(Result):
    """One item as a whole order. As a dict it also has the keys of its `order`.

    `why` holds any of `cheapest_order`, `best_per_unit`, `size_fits`, `nearest_size`, `size_unknown`,
    `within_budget`, `over_budget`, and `minimum_order` when the quantity was raised to reach it.
    """

    title: str
    price_cents: int
    from_price: bool
    quantity: int
    size: Size | None
    unit_price_cents: int | None
    per: str | None
    form: Form
    url: str | None
    why: tuple[str, ...]
    order: Estimate

    def to_dict(self) -> dict[str, Any]:
        plain = Result.to_dict(self)
        order: dict[str, Any] = plain.pop("order")
        del order["lines"]
        return plain | order

    def because(self, reason: str) -> "Offer":
        return replace(self, why=(reason, *self.why))


@dataclass(frozen=True, slots=True)
class BestBuy(Result):
    """`offers` are best first and never over budget. `best_per_unit` may be of any size.

    `over_budget` is the cheapest order there is, when the budget allows none.
    """

    outcome: Outcome
    wish: Wish
    menus_seen: int
    offers: tuple[Offer, ...] = ()
    best_per_unit: Offer | None = None
    over_budget: Offer | None = None


def best_buy(wish: Wish, menus: Sequence[SeenMenu], fees: LastServiceFee, now: datetime) -> BestBuy:
    matches = _matches(wish, menus)
    if not matches:
        return BestBuy("no_match" if menus else "no_menus", wish, len(menus))
    offers = [_offer(wish, *match, fees, now) for match in matches]
    offers.sort(key=lambda offer: (*offer.order.rank, offer.unit_price_cents or offer.price_cents))
    affordable = [offer for offer in offers if "over_budget" not in offer.why]
    if not affordable:
        return BestBuy("over_budget", wish, len(menus), over_budget=_of_the_size(wish, offers)[0])
    thrifty = _best_per_unit(wish, affordable)
    affordable = [offer.because("best_per_unit") if offer is thrifty else offer for offer in affordable]
    first, *rest = _of_the_size(wish, affordable)[:_LISTED]
    return BestBuy(
        "found" if wish.size is None or "size_fits" in first.why else "nearest_size",
        wish,
        len(menus),
        offers=(first.because("cheapest_order"), *rest),
        best_per_unit=thrifty.because("best_per_unit") if thrifty else None,
    )


def _matches(wish: Wish, menus: Sequence[SeenMenu]) -> list[tuple[SeenMenu, MenuItem, int]]:
    """The closest matches, in one currency: the budget's, else that of the menu seen last."""
    scored = [
        (closeness, seen, item, cents)
        for seen in menus
        if wish.budget is None or seen.menu.currency == wish.budget.currency
        for item, cents in on_sale(seen.menu)
        if (closeness := wish.closeness(item))
    ]
    if not scored:
        return []
    best, latest, *_ = max(scored, key=lambda match: (match[0], match[1].seen_at))
    return [
        match[1:] for match in scored if (match[0], match[1].menu.currency) == (best, latest.menu.currency)
    ]


def _offer(
    wish: Wish, seen: SeenMenu, item: MenuItem, cents: int, fees: LastServiceFee, now: datetime
) -> Offer:
    quantity = max(wish.quantity, -(-(seen.menu.minimum_order_cents or 0) // cents))
    order = estimate(seen, [EstimatedLine.of(item, cents, quantity)], fees, now)
    product = product_of(item.title, item.section)
    why = ["minimum_order"] if quantity > wish.quantity else []
    if wish.budget:
        why.insert(0, "within_budget" if order.estimated_total_cents <= wish.budget.cents else "over_budget")
    size = product.size
    return Offer(
        item.title,
        cents,
        item.from_price,
        quantity,
        size,
        size.unit_price(cents) if size else None,
        size.per if size else None,
        product.form,
        item.url,
        tuple(why),
        order,
    )


def _of_the_size(wish: Wish, offers: list[Offer]) -> list[Offer]:
    """Those that fit the size; else those of the nearest size; else all, as none has a size to go by."""
    if (wanted := wish.size) is None:
        return offers
    if fitting := [
        offer.because("size_fits") for offer in offers if offer.size and offer.size.pairs_with(wanted)
    ]:
        return fitting
    gaps = [(gap, offer) for offer in offers if (gap := _gap(wanted, offer.size)) is not None]
    if not gaps:
        return [offer.because("size_unknown") for offer in offers]
    nearest = min(gap for gap, _ in gaps)
    return [offer.because("nearest_size") for gap, offer in gaps if gap == nearest]


def _gap(wanted: Size, size: Size | None) -> Fraction | None:
    if size is None or size.per != wanted.per:
        return None
    if size.unit != wanted.unit:
        return Fraction(abs("PMG".index(size.unit) - "PMG".index(wanted.unit)))
    return abs(size.amount - wanted.amount)


def _best_per_unit(wish: Wish, offers: list[Offer]) -> Offer | None:
    """In the unit asked for, else the commonest. A tub competes only when one is asked for, or with tubs."""
    sized = [(offer.size.unit, offer) for offer in offers if offer.size]
    units = Counter(unit for unit, _ in sized)
    if not units:
        return None
    chosen = wish.size.unit if wish.size and wish.size.unit in units else units.most_common(1)[0][0]
    wants_tub = wish.size is not None and wish.size.amount >= TUB_FROM
    return min(
        (offer for unit, offer in sized if unit == chosen),
        key=lambda offer: ((offer.form == "tub") != wants_tub, offer.unit_price_cents),
    )
