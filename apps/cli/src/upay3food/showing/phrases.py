"""The small phrases and layouts that every view shares."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from upay3food_domain.inert import inert
from upay3food_domain.money import Money
from upay3food_domain.reading.page_reading import Merchant
from upay3food_messages import say

_BARS = "▁▂▃▄▅▆▇█"
_SECONDS_IN = {"days": 86400, "hours": 3600, "minutes": 60}


def line(text: str, style: str = "") -> Text:
    return Text(inert(text), style)


def money(cents: int | None, currency: str) -> str:
    """An amount that could not be read stays blank. Its space never breaks a line."""
    return "—" if cents is None else str(Money(cents, currency)).replace(" ", "\u00a0")


def unit_price(cents: int | None, per: str | None, currency: str) -> str:
    return "" if cents is None or per is None else say(f"unit_price.{per}", price=money(cents, currency))


def price(cents: int | None, currency: str, *, from_price: bool, by_weight: bool = False) -> str:
    amount = money(cents, currency)
    if by_weight:
        amount = say("price.about", price=amount)
    return say("price.from", price=amount) if from_price else amount


def named_amounts(cents_by_code: Mapping[str, int | None], currency: str) -> list[str]:
    """Each amount that is known, as in "delivery R$ 5,00"."""
    return [
        say(code, amount=money(cents, currency)) for code, cents in cents_by_code.items() if cents is not None
    ]


def ago(seconds: int) -> str:
    for unit, length in _SECONDS_IN.items():
        if seconds >= length:
            return say(f"ago.{unit}", count=seconds // length)
    return say("ago.just_now")


def minutes(span: tuple[int, int] | None) -> str:
    return "" if span is None else "–".join(map(str, dict.fromkeys(span))) + "\u00a0min"


def moment(when: datetime, *, timed: bool = True) -> str:
    return when.astimezone().strftime(say("strftime.date_and_time" if timed else "strftime.date"))


def shop(merchant: Merchant | None) -> str:
    return say("shop.unnamed") if merchant is None else merchant.name or merchant.id


def at_shop(thing: str, merchant: Merchant | None) -> str:
    return say("shop.thing_at", thing=thing, shop=shop(merchant))


def headings(*columns: str) -> list[str]:
    """The headings of a table's columns. An empty name gives an empty heading."""
    return [name and say(f"column.{name}") for name in columns]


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
