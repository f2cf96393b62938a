"""A shop's menu, its ranking by unit price, and one dish's place in it."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.history import earlier_price
from upay3food.showing.layout import line, table
from upay3food.showing.phrases import minutes, money, named_amounts, price, unit_price
from upay3food_domain.prices.item_prices import ItemHistory
from upay3food_domain.prices.ranking import DishPlace, MenuRanking, RankedKind
from upay3food_domain.reading.page_reading import Menu, MenuItem
from upay3food_messages import say


def menu(shown: Menu, ranked: MenuRanking) -> Iterator[RenderableType]:
    currency = shown.currency
    terms = {"amount.delivery": ranked.delivery_fee_cents, "amount.minimum_order": ranked.minimum_order_cents}
    count = say("count.menu_items", count=len(shown.items))
    yield line(
        ", ".join(filter(None, [count, *named_amounts(terms, currency), minutes(ranked.delivery_minutes)]))
    )
    if ranked.closed:
        yield line(say("menu.closed"), "yellow")
    rows = [
        (
            item.title,
            price(item.price_cents, currency, from_price=item.from_price) + _rate(item),
            line(_note(item, currency), "dim"),
        )
        for item in shown.items
    ]
    yield table("wrl", rows)


def ranking(ranked: MenuRanking) -> Iterator[RenderableType]:
    for group in ranked.groups:
        yield line("")
        yield line(say("menu.ranking", kind=_name(group), unit=say(f"unit.{group.per}")), "bold")
        rows = [
            (
                f"{item.place}.",
                item.title,
                price(
                    item.price_cents, ranked.currency, from_price=item.from_price, by_weight=item.by_weight
                ),
                unit_price(item.unit_price_cents, group.per, ranked.currency),
            )
            for item in group.items
        ]
        yield table("rwrr", rows)
    unranked = {"menu.unranked.unsized": ranked.unsized, "menu.unranked.sold_out": ranked.sold_out}
    if counts := [say(code, number=number) for code, number in unranked.items() if number]:
        yield line(say("menu.unranked", items=", ".join(counts)), "dim")


def earlier_prices(histories: Sequence[ItemHistory]) -> Iterator[RenderableType]:
    if histories:
        yield line("")
        yield line(say("menu.prices_before"), "bold")
        yield table(
            "wrw",
            [(one.title, money(one.price_cents, one.currency), earlier_price(one)) for one in histories],
        )


def dish(place: DishPlace) -> Iterator[RenderableType]:
    cost = price(place.price_cents, place.currency, from_price=place.from_price, by_weight=place.by_weight)
    yield line(f"{place.title}: {cost}")
    if place.group is None:
        yield line(say("menu.dish_unsized"), "dim")
    else:
        cost = unit_price(place.unit_price_cents, place.per, place.currency)
        yield line(
            say("menu.dish_place", price=cost, place=place.place, of=place.of, kind=_name(place.group))
        )


def _name(group: RankedKind) -> str:
    kind = group.label if group.form == "single" else say(f"menu.form.{group.form}", kind=group.label)
    return say("menu.approximate", kind=kind) if group.approximate else kind


def _rate(item: MenuItem) -> str:
    return f"/{item.rate.removeprefix('1 ')}" if item.rate else ""


def _note(item: MenuItem, currency: str) -> str:
    if item.sold_out:
        return say("menu.sold_out")
    former = item.original_price_cents
    return say("menu.former_price", price=money(former, currency)) if former else ""
