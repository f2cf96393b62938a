"""A shop's menu, its ranking by unit price, and one dish's place in it."""

from collections.abc import Iterator

from rich.console import RenderableType

from upay3food.showing.phrases import counted, line, money, price, table, unit_price
from upay3food_domain.prices.ranking import DishPlace, MenuRanking, RankedKind
from upay3food_domain.reading.page_reading import Menu, MenuItem

_FORMS = {"single": "", "tub": ", 1,5 L and up", "combo": ", combos"}


def menu(shown: Menu) -> Iterator[RenderableType]:
    currency = shown.currency
    terms = {"delivery": shown.delivery_fee_cents, "minimum order": shown.minimum_order_cents}
    known = [f"{name} {money(cents, currency)}" for name, cents in terms.items() if cents is not None]
    yield line(", ".join([counted(len(shown.items), "item"), *known]))
    rows = [
        (
            item.title,
            price(item.price_cents, currency, from_price=item.from_price),
            line(_note(item, currency), "dim"),
        )
        for item in shown.items
    ]
    yield table("wrl", rows)


def ranking(ranked: MenuRanking) -> Iterator[RenderableType]:
    for group in ranked.groups:
        yield line("")
        yield line(f"{_name(group)}, by price per {group.per}", "bold")
        rows = [
            (
                f"{item.place}.",
                item.title,
                price(item.price_cents, ranked.currency, from_price=item.from_price),
                unit_price(item.unit_price_cents, group.per, ranked.currency),
            )
            for item in group.items
        ]
        yield table("rwrr", rows)
    unranked = {"with no size": ranked.unsized, "sold out": ranked.sold_out}
    if counts := [f"{count} {why}" for why, count in unranked.items() if count]:
        yield line(f"Not ranked: {', '.join(counts)}.", "dim")


def dish(place: DishPlace) -> Iterator[RenderableType]:
    yield line(f"{place.title}: {price(place.price_cents, place.currency, from_price=place.from_price)}")
    if place.group is None:
        yield line("Its title gives no size, so it has no unit price.", "dim")
    else:
        per_unit = unit_price(place.unit_price_cents, place.per, place.currency)
        yield line(f"{per_unit}: place {place.place} of {place.of} in {_name(place.group)}.")


def _name(group: RankedKind) -> str:
    return group.label + _FORMS[group.form] + (" (approximate)" if group.approximate else "")


def _note(item: MenuItem, currency: str) -> str:
    if item.sold_out:
        return "sold out"
    return f"was {money(item.original_price_cents, currency)}" if item.original_price_cents else ""
