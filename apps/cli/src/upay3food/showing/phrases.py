"""The small phrases and layouts that every view shares."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from upay3food.showing.language import say
from upay3food_domain.inert import inert
from upay3food_domain.money import Money
from upay3food_domain.reading.page_reading import Merchant

_BARS = "▁▂▃▄▅▆▇█"
_SPANS = (("day", "dia", 86400), ("hour", "hora", 3600), ("minute", "minuto", 60))
_PER = {
    "litre": ("/L", "/L", "litro"),
    "kilogram": ("/kg", "/kg", "quilo"),
    "slice": ("/slice", "/fatia", "fatia"),
    "piece": ("/piece", "/un.", "unidade"),
    "area": ("/100\u00a0cm²", "/100\u00a0cm²", "área"),
    "marmita": (" each", " cada", "marmita"),
}


def line(text: str, style: str = "") -> Text:
    return Text(inert(text), style)


def money(cents: int | None, currency: str) -> str:
    """An amount that could not be read stays blank. Its space never breaks a line."""
    return "—" if cents is None else str(Money(cents, currency)).replace(" ", "\u00a0")


def unit_price(cents: int | None, per: str | None, currency: str) -> str:
    return "" if cents is None or per is None else money(cents, currency) + say(*_PER[per][:2])


def per_what(per: str) -> str:
    return say(per, _PER[per][2])


def price(cents: int | None, currency: str, *, from_price: bool, by_weight: bool = False) -> str:
    return (
        say("from ", "a partir de ") * from_price
        + say("about ", "cerca de ") * by_weight
        + money(cents, currency)
    )


def counted(count: int, noun: str, portuguese: str = "") -> str:
    """In Portuguese the adjective takes the plural too."""
    ending = "" if count == 1 else "s"
    return f"{count} " + say(noun + ending, " ".join(word + ending for word in (portuguese or noun).split()))


def ago(seconds: int) -> str:
    span = next((counted(seconds // size, en, pt) for en, pt, size in _SPANS if seconds >= size), None)
    return say(f"{span} ago", f"há {span}") if span else say("just now", "agora há pouco")


def minutes(span: tuple[int, int] | None) -> str:
    return "" if span is None else "–".join(map(str, dict.fromkeys(span))) + "\u00a0min"


def moment(when: datetime, *, timed: bool = True) -> str:
    return when.astimezone().strftime(say("%Y-%m-%d", "%d/%m/%Y") + " %H:%M" * timed)


def shop(merchant: Merchant | None) -> str:
    return say("an unnamed shop", "loja sem nome") if merchant is None else merchant.name or merchant.id


def at_shop(merchant: Merchant | None) -> str:
    return f"{say('at', 'em')} {shop(merchant)}"


def sparkline(values: Sequence[int]) -> str:
    low, span = min(values), max(values) - min(values)
    return "".join(_BARS[(value - low) * (len(_BARS) - 1) // span if span else 3] for value in values)


def table(layout: str, rows: Iterable[Sequence[str | Text]], *, headers: Sequence[str] = ()) -> Padding:
    """`layout` has a letter a column: `w` is text that wraps, `l` and `r` keep to the left or the right."""
    columns = [
        Column(header, justify="right" if kind == "r" else "left", no_wrap=kind != "w", overflow="fold")
        for kind, header in zip(layout, headers or [""] * len(layout), strict=True)
    ]
    grid = Table(*columns, box=None, show_header=bool(headers), header_style="dim", pad_edge=False)
    for row in rows:
        grid.add_row(*(line(cell) if isinstance(cell, str) else cell for cell in row))
    return Padding(grid, (0, 0, 0, 2), expand=False)
