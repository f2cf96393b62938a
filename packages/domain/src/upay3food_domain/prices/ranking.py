"""A menu ranked by unit price within each kind, and one dish's place in it."""

from collections import defaultdict
from dataclasses import dataclass, replace
from typing import NamedTuple

from upay3food_domain.folding import fold
from upay3food_domain.prices.menus import link_to, on_sale
from upay3food_domain.prices.products import Form, cost_of, product_on, unit_price_of
from upay3food_domain.prices.sizes import Size
from upay3food_domain.reading.page_reading import Menu, MenuItem
from upay3food_domain.result import Result

_FORMS = ("single", "tub", "combo")


@dataclass(frozen=True, slots=True)
class RankedItem(Result):
    """One item in a ranking.

    Equal unit prices share a place. `from_price` marks "A partir de", and `by_weight` an estimate.
    """

    place: int
    id: str
    title: str
    price_cents: int
    from_price: bool
    size: Size
    unit_price_cents: int
    url: str | None
    by_weight: bool


@dataclass(frozen=True, slots=True)
class RankedKind(Result):
    """The items of one kind, cheapest by unit first.

    `label` is the kind as menus name it. `per` is `litre`, `kilogram`, `slice`, `piece`, `marmita`, or
    `area` for 100 cm².
    """

    kind: str
    label: str
    form: Form
    per: str
    approximate: bool
    items: tuple[RankedItem, ...]


@dataclass(frozen=True, slots=True)
class MenuRanking(Result):
    """A menu's items, ranked within each kind.

    `unsized` and `sold_out` count the items that are in no group.
    """

    currency: str
    groups: tuple[RankedKind, ...]
    unsized: int
    sold_out: int
    delivery_fee_cents: int | None
    minimum_order_cents: int | None
    delivery_minutes: tuple[int, int] | None
    closed: bool


@dataclass(frozen=True, slots=True)
class DishPlace(Result):
    """An open dish's place in its menu's ranking.

    The dish is `place` of `of` in `group`. All after `by_weight` is None for a dish with no size.
    """

    title: str
    currency: str
    price_cents: int | None
    from_price: bool
    by_weight: bool
    size: Size | None = None
    unit_price_cents: int | None = None
    per: str | None = None
    place: int | None = None
    of: int | None = None
    group: RankedKind | None = None


class _Offer(NamedTuple):
    """The first three fields decide its order."""

    unit_price_cents: int
    from_price: bool
    price_cents: int
    size: Size
    item: MenuItem


def rank_menu(menu: Menu) -> MenuRanking:
    groups: defaultdict[tuple[str, Form, str], list[_Offer]] = defaultdict(list)
    labels: dict[str, str] = {}
    for item, cents in on_sale(menu):
        product = product_on(item)
        if (kind := product.kind) and (size := product.size):
            labels.setdefault(kind.code, kind.label)
            offer = _Offer(unit_price_of(item, size), item.from_price, cents, size, item)
            groups[kind.code, product.form, size.unit].append(offer)
    ranked = [_ranked(kind, labels[kind], form, offers) for (kind, form, _), offers in groups.items()]
    ranked.sort(key=lambda group: (_FORMS.index(group.form), -len(group.items)))
    sold_out = sum(item.sold_out for item in menu.items)
    unsized = len(menu.items) - sold_out - sum(len(group.items) for group in ranked)
    terms = menu.delivery_fee_cents, menu.minimum_order_cents, menu.delivery_minutes, menu.closed
    return MenuRanking(menu.currency, tuple(ranked), unsized, sold_out, *terms)


def _ranked(kind: str, label: str, form: Form, offers: list[_Offer]) -> RankedKind:
    offers.sort(key=lambda offer: offer[:3])
    places: dict[int, int] = {}
    placed = tuple(
        RankedItem(
            places.setdefault(unit, at),
            item.id,
            item.title,
            cents,
            from_price,
            size,
            unit,
            link_to(item),
            bool(item.rate),
        )
        for at, (unit, from_price, cents, size, item) in enumerate(offers, 1)
    )
    size = offers[0].size
    label = f"{label} {size.unit}" if size.per == "marmita" else label
    return RankedKind(kind, label, form, size.per, size.approximate, placed)


def as_its_card(dish: MenuItem, menu: Menu) -> MenuItem:
    """The dish stands in for its own card, at the price that its dialog shows."""
    cards = [item for item in menu.items if item.id == dish.id]
    card = next(iter(cards or [item for item in menu.items if fold(item.title) == fold(dish.title)]), None)
    if card is None or not dish.price_cents:
        return card or dish
    return replace(dish, id=card.id, section=card.section, size_text=dish.size_text or card.size_text)


def place_dish(dish: MenuItem, menu: Menu) -> DishPlace:
    dish = as_its_card(dish, menu)
    ranking = rank_menu(replace(menu, items=(dish, *(item for item in menu.items if item.id != dish.id))))
    unplaced = DishPlace(dish.title, menu.currency, cost_of(dish), dish.from_price, bool(dish.rate))
    for group in ranking.groups:
        for item in group.items:
            if item.id == dish.id:
                return replace(
                    unplaced,
                    size=item.size,
                    unit_price_cents=item.unit_price_cents,
                    per=group.per,
                    place=item.place,
                    of=len(group.items),
                    group=group,
                )
    return unplaced
