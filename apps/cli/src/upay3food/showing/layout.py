"""Lines, tables and charts for a terminal. Control characters in a shop's text are made harmless here."""

from collections.abc import Iterable, Sequence

from rich.padding import Padding
from rich.table import Column, Table
from rich.text import Text

from upay3food_domain.printable import printable
from upay3food_messages import say

_BARS = "▁▂▃▄▅▆▇█"


def line(text: str, style: str = "") -> Text:
    return Text(printable(text), style)


def headings(*columns: str) -> list[str]:
    """The headings of a table's columns. An empty name gives an empty heading."""
    return [name and say(f"column.{name}") for name in columns]


def sparkline(values: Sequence[int]) -> str:
    low, span = min(values), max(values) - min(values)
    return "".join(_BARS[(value - low) * (len(_BARS) - 1) // span if span else 3] for value in values)


def table(layout: str, rows: Iterable[Sequence[str | Text]], *, headers: Sequence[str] = ()) -> Padding:
    """An indented table. `layout` has one letter per column: `l` aligns left, `r` right, and `w` wraps."""
    columns = [
        Column(header, justify="right" if kind == "r" else "left", no_wrap=kind != "w", overflow="fold")
        for kind, header in zip(layout, headers or [""] * len(layout), strict=True)
    ]
    grid = Table(*columns, box=None, show_header=bool(headers), header_style="dim", pad_edge=False)
    for row in rows:
        grid.add_row(*(line(cell) if isinstance(cell, str) else cell for cell in row))
    return Padding(grid, (0, 0, 0, 2), expand=False)
