"""A shop's menu, its ranking by unit price, and one dish's place in it."""

from collections.abc import Iterator, Sequence

from rich.console import RenderableType

from upay3food.showing.history import item_before
from upay3food.showing.language import say
from upay3food.showing.phrases import counted, line, minutes, money, per_what, price, table, unit_price
from upay3food_domain.prices.item_prices import ItemHistory
from upay3food_domain.prices.ranking import DishPlace, MenuRanking, RankedKind
from upay3food_domain.reading.page_reading import Menu, MenuItem


def menu(shown: Menu, ranked: MenuRanking) -> Iterator[RenderableType]:
    currency = shown.currency
    terms = {
        say("delivery", "entrega"): ranked.delivery_fee_cents,
        say("minimum order", "pedido mínimo"): ranked.minimum_order_cents,
    }
    known = [f"{name} {money(cents, currency)}" for name, cents in terms.items() if cents is not None]
    count = counted(len(shown.items), "item", "produto")
    yield line(", ".join(filter(None, [count, *known, minutes(ranked.delivery_minutes)])))
    if ranked.closed:
        yield line(
            say("This shop is closed, or does not deliver here.", "Loja fechada ou fora da área."), "yellow"
        )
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
        yield line(f"{_name(group)}, {say('by price per', 'preço por')} {per_what(group.per)}", "bold")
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
    unranked = {
        say("with no size", "sem tamanho"): ranked.unsized,
        say("sold out", "em falta"): ranked.sold_out,
    }
    if counts := [f"{count} {why}" for why, count in unranked.items() if count]:
        yield line(f"{say('Not ranked', 'Fora da comparação')}: {', '.join(counts)}.", "dim")


def prices_before(histories: Sequence[ItemHistory]) -> Iterator[RenderableType]:
    if histories:
        yield line("")
        yield line(say("Prices that you saw before", "Preços que você já viu"), "bold")
        yield table(
            "wrw", [(one.title, money(one.price_cents, one.currency), item_before(one)) for one in histories]
        )


def dish(place: DishPlace) -> Iterator[RenderableType]:
    cost = price(place.price_cents, place.currency, from_price=place.from_price, by_weight=place.by_weight)
    yield line(f"{place.title}: {cost}")
    if place.group is None:
        english = "Its title gives no size, so it has no unit price."
        yield line(say(english, "O nome não diz o tamanho, então não há preço por unidade."), "dim")
    else:
        per_unit = unit_price(place.unit_price_cents, place.per, place.currency)
        standing = say(f"place {place.place} of {place.of} in", f"{place.place}º de {place.of} em")
        yield line(f"{per_unit}: {standing} {_name(place.group)}.")


def _name(group: RankedKind) -> str:
    forms = {"single": "", "tub": say(", 1,5 L and up", ", 1,5 L ou mais"), "combo": ", combos"}
    return group.label + forms[group.form] + say(" (approximate)", " (aproximado)") * group.approximate


def _rate(item: MenuItem) -> str:
    return f"/{item.rate.removeprefix('1 ')}" if item.rate else ""


def _note(item: MenuItem, currency: str) -> str:
    if item.sold_out:
        return say("sold out", "esgotado")
    former = item.original_price_cents
    return f"{say('was', 'era')} {money(former, currency)}" if former else ""
