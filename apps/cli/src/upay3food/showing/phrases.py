"""The small phrases and layouts that every view shares."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from upay3food.output import inert
from upay3food_domain.money import Money
from upay3food_domain.reading.page_reading import Merchant

_BARS = "▁▂▃▄▅▆▇█"
_SPANS = (("day", 86400), ("hour", 3600), ("minute", 60))
_PER = {"litre": "/L", "kilogram": "/kg", "slice": "/slice", "marmita": " each"}


def line(text: str, style: str = "") -> Text:
    return Text(inert(text), style)


def money(cents: int | None, currency: str) -> str:
    """An amount that could not be read stays blank. Its space never breaks a line."""
    return "—" if cents is None else str(Money(cents, currency)).replace(" ", "\u00a0")


def unit_price(cents: int | None, per: str | None, currency: str) -> str:
    return "" if cents is None or per is None else money(cents, currency) + _PER[per]


def price(cents: int | None, currency: str, *, from_price: bool) -> str:
    return ("from " if from_price else "") + money(cents, currency)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


def ago(seconds: int) -> str:
    return next((f"{counted(seconds // n, span)} ago" for span, n in _SPANS if seconds >= n), "just now")


def moment(when: datetime) -> str:
    return f"{when.astimezone():%Y-%m-%d %H:%M}"


def shop(merchant: Merchant | None) -> str:
    return "an unnamed shop" if merchant is None else merchant.name or merchant.id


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
