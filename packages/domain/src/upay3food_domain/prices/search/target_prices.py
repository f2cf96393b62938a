"""What a target means, and whether a menu meets it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold, tidy
from upay3food_domain.money import Money
from upay3food_domain.prices.estimates import LastServiceFee
from upay3food_domain.prices.menus import SeenMenu, on_sale
from upay3food_domain.prices.products import product_on
from upay3food_domain.prices.search.cities import city_of
from upay3food_domain.prices.search.lists import combos_of, ways_to_buy, wishes_in
from upay3food_domain.prices.search.matches import ITSELF, Match, closest_matches
from upay3food_domain.prices.search.offers import Offer, offer_of
from upay3food_domain.prices.search.wishes import Wish, without_budget
from upay3food_domain.prices.targets import Target, UnclearTarget
from upay3food_domain.result import Result

_AS_IT_IS = Wish(words=(), kind=None, size=None, quantity=1, budget=None)


@dataclass(frozen=True, slots=True)
class TargetMet(Result):
    """A target price that a menu meets.

    `price_cents` is what was set beside the target: that of the items, or of one `per`.
    """

    target: Target
    price_cents: int
    per: str | None
    offer: Offer


def target_for_search(text: str, price: str | None, menus: Sequence[SeenMenu]) -> Target:
    """With no `price`, it is the search's own budget."""
    budget = next((wish.budget for wish in wishes_in(text, menus) if wish.budget), None)
    limit = _parsed(price, budget.currency if budget else None) if price else budget
    if limit is None:
        raise UnclearTarget("no_price")
    return Target(without_budget(text) if budget else tidy(text), limit.cents, limit.currency, None)


def target_for_item(title: str, price: str | None, shop: str, menus: Sequence[SeenMenu]) -> Target:
    """`shop` is an id, or a part of a name."""
    found = {
        seen.key: (seen, item)
        for seen in menus
        if shop == seen.merchant.id or fold(shop) in fold(seen.merchant.name or "")
        for item in seen.menu.items
        if fold(item.title) == fold(title)
    }
    if len(found) != 1:
        raise UnclearTarget("several_shops" if found else "no_item")
    ((seen, item),) = found.values()
    limit = _parsed(price or "", seen.menu.currency)
    return Target(item.title, limit.cents, limit.currency, seen.merchant)


def targets_met(
    targets: Iterable[Target], seen: SeenMenu, fees: LastServiceFee, now: datetime
) -> Iterator[TargetMet]:
    for target in targets:
        if seen.menu.closed or seen.menu.currency != target.currency:
            continue
        priced = []
        with suppress(InvalidInput):  # A backup may hold any text.
            for way in _ways(target, seen):
                offer, per = offer_of(way, None, fees, now), way[0][0].per
                if per in (None, offer.per):
                    priced.append(
                        TargetMet(
                            target, (per and offer.unit_price_cents) or offer.order.items_cents, per, offer
                        )
                    )
        best = min(priced, key=lambda met: met.price_cents, default=None)
        if best and best.price_cents <= target.price_cents:
            yield best


def _ways(target: Target, seen: SeenMenu) -> list[list[tuple[Wish, Match]]]:
    """Only the thing itself, in its size: a search may offer the nearest, but a target may not."""
    if target.merchant:
        items = on_sale(seen.menu) if target.merchant.id == seen.merchant.id else []
        return [
            [(_AS_IT_IS, Match(ITSELF, seen, item, cents, product_on(item)))]
            for item, cents in items
            if fold(item.title) == fold(target.text)
        ]
    wishes = wishes_in(city_of(target.text, [seen], [])[1], [seen])
    matches = [[one for one in closest_matches(wish, [seen]) if one.closeness == ITSELF] for wish in wishes]
    if wishes[1:]:
        return [*ways_to_buy(wishes, matches), *combos_of(wishes, [seen])]
    return [[(wishes[0], match)] for match in matches[0] if match.gap(wishes[0]) == 0]


def _parsed(price: str, currency: str | None) -> Money:
    try:
        return Money.parse(price, currency=currency)
    except InvalidInput:
        raise UnclearTarget("no_price") from None
