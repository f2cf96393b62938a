"""The cheapest order among the open shops of the buyer's city."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from functools import partial
from typing import Any, Literal, TypeAlias

from upay3food_domain.prices.estimates import LastServiceFee, ranking_among
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.products import TUB_FROM
from upay3food_domain.prices.search.cities import city_name, city_of
from upay3food_domain.prices.search.lists import combos_of, ways_to_buy, wishes_in
from upay3food_domain.prices.search.matches import Match, closest_matches
from upay3food_domain.prices.search.offers import Offer, offer_of
from upay3food_domain.prices.search.wishes import Wish
from upay3food_domain.result import Result

Outcome: TypeAlias = Literal["found", "nearest_size", "over_budget", "no_match", "no_single_shop", "no_menus"]
_Pricing: TypeAlias = Callable[[Sequence[tuple[Wish, Match]]], Offer]

_LISTED = 20


@dataclass(frozen=True, slots=True)
class BestBuy(Result):
    """The result of a search.

    `offers` are best first and never over budget. `best_per_unit` may be of any size.

    `over_budget` is the cheapest order there is, when the budget allows none. `wish` is the first of a list.
    `menus_seen` were searched; `closed` more were of closed shops, and the rest were in `other_cities`.
    """

    outcome: Outcome
    wish: Wish
    menus_seen: int
    offers: tuple[Offer, ...] = ()
    best_per_unit: Offer | None = None
    over_budget: Offer | None = None
    city: str | None = None
    other_cities: tuple[str, ...] = ()
    closed: int = 0

    def to_dict(self) -> dict[str, Any]:
        names = {
            "city_name": self.city and city_name(self.city),
            "other_city_names": [*map(city_name, self.other_cities)],
        }
        return Result.to_dict(self) | names


def best_buy(
    text: str, menus: Sequence[SeenMenu], cart_cities: Sequence[str], fees: LastServiceFee, now: datetime
) -> BestBuy:
    city, text = city_of(text, menus, cart_cities)
    nearby = [seen for seen in menus if seen.merchant.city in (city, None)]
    shops = [seen for seen in nearby if not seen.menu.closed]
    wishes = wishes_in(text, shops)
    budget = next((wish.budget for wish in wishes if wish.budget), None)
    nothing = BestBuy(
        "no_match" if menus else "no_menus",
        replace(wishes[0], budget=budget),
        len(shops),
        city=city,
        other_cities=tuple(sorted({one for seen in menus if (one := seen.merchant.city) and one != city})),
        closed=len(nearby) - len(shops),
    )
    shops = [seen for seen in shops if budget is None or seen.menu.currency == budget.currency]
    matches = [closest_matches(wish, shops) for wish in wishes]
    if not all(matches):
        return nothing
    currency = max(matches[0], key=lambda match: match.seen.seen_at).seen.menu.currency
    matches = [[match for match in found if match.seen.menu.currency == currency] for found in matches]
    price = partial(offer_of, budget=budget, fees=fees, now=now)
    if len(wishes) > 1:
        combos = combos_of(wishes, [seen for seen in shops if seen.menu.currency == currency])
        return _of_a_list(nothing, [price(way) for way in (*ways_to_buy(wishes, matches), *combos)])
    return _of_one_thing(nothing, matches[0], price)


def _of_a_list(nothing: BestBuy, offers: list[Offer]) -> BestBuy:
    """Each from one shop, with one fee and one minimum."""
    rank = ranking_among(offer.order for offer in offers)
    offers.sort(key=lambda offer: rank(offer.order))
    if not offers:
        return replace(nothing, outcome="no_single_shop")
    if all("over_budget" in offer.why for offer in offers):
        return replace(nothing, outcome="over_budget", over_budget=offers[0])
    first, *rest = [offer for offer in offers if "over_budget" not in offer.why][:_LISTED]
    return replace(nothing, outcome="found", offers=(first.because("cheapest_order"), *rest))


def _of_one_thing(nothing: BestBuy, matches: list[Match], price: _Pricing) -> BestBuy:
    wish = nothing.wish
    priced = [(match, price([(wish, match)])) for match in matches]
    rank = ranking_among(offer.order for _, offer in priced)
    priced.sort(key=lambda pair: (*rank(pair[1].order), pair[1].unit_price_cents or pair[1].price_cents))
    if wish.per and not (priced := [pair for pair in priced if pair[1].per == wish.per]):
        return nothing
    affordable = [pair for pair in priced if "over_budget" not in pair[1].why]
    if not affordable:
        return replace(nothing, outcome="over_budget", over_budget=_of_the_size(wish, priced)[0])
    if wish.per:
        ranked = sorted(_of_the_size(wish, affordable), key=lambda offer: offer.unit_price_cents or 0)
        first = ranked[0].because("best_per_unit")
        return replace(nothing, outcome="found", offers=(first, *ranked[1:_LISTED]), best_per_unit=first)
    thrifty = _best_per_unit(wish, [offer for _, offer in affordable])
    marked = [(match, one.because("best_per_unit") if one is thrifty else one) for match, one in affordable]
    first, *rest = _of_the_size(wish, marked)[:_LISTED]
    return replace(
        nothing,
        outcome="found" if wish.size is None or "size_fits" in first.why else "nearest_size",
        offers=(first.because("cheapest_order"), *rest),
        best_per_unit=thrifty.because("best_per_unit") if thrifty else None,
    )


def _of_the_size(wish: Wish, priced: list[tuple[Match, Offer]]) -> list[Offer]:
    """Those that fit the size; else those of the nearest size; else all, as none has a size to go by."""
    if wish.size is None:
        return [offer for _, offer in priced]
    gaps = [(gap, match, offer) for match, offer in priced if (gap := match.gap(wish)) is not None]
    if not gaps:
        return [offer.because("size_unknown") for _, offer in priced]
    least, nearest, _ = min(gaps, key=lambda entry: entry[0])
    if not least:
        return [offer.because("size_fits") for gap, _, offer in gaps if not gap]
    instead = replace(wish, size=nearest.size_in(wish.size.unit), letter=None)
    return [
        one.because("nearest_size") for gap, match, one in gaps if gap == least or match.gap(instead) == 0
    ]


def _best_per_unit(wish: Wish, offers: list[Offer]) -> Offer | None:
    """In the unit asked for, else the commonest. A tub competes only when one is asked for, or with tubs."""
    units = Counter(offer.per for offer in offers if offer.per)
    if not units:
        return None
    chosen = wish.size.per if wish.size and wish.size.per in units else units.most_common(1)[0][0]
    alike = [offer for offer in offers if offer.per == chosen]
    if chosen == "marmita":  # A P is no better value than a G for costing less.
        alike = [offer for offer in alike if offer.size == (wish.size or alike[0].size)] or alike[:1]
    wants_tub = wish.size is not None and wish.size.amount >= TUB_FROM
    return min(alike, key=lambda offer: ((offer.form == "tub") != wants_tub, offer.unit_price_cents))
