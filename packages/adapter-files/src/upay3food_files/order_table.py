"""`pedidos.csv` from iFood's data export: a shop, a date, a total and a status for each order."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from itertools import islice, product

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold, tidy
from upay3food_domain.money import Money
from upay3food_domain.prices.backup.records import BadRow, Fault, UnreadableFile
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.past_orders import PastOrder, is_to_come
from upay3food_domain.reading.page_reading import Merchant
from upay3food_files.dates import DayFirst, day_comes_first, moment_of

_SOURCE = "ifood.com.br"
_COLUMNS = ("restaurante", "datapedido", "valor", "status")
_CONCLUDED = re.compile(r"conclu|entregue|finalizad|delivered|completed")
_CANCELLED = re.compile(r"cancel|recusad|declined|rejected")
# A spreadsheet writes 80,76 back as 80.760000000000005, with spare zeros, or as 8.076E+01.
_FLOAT = re.compile(r"[0-9]+[.,][0-9]{2}(?:00+|0{4,}[0-9]+|9{4,}[0-9]*)|[0-9](?:[.,][0-9]+)?[eE]\+?0?[0-9]")
_GROUPING_SPACE = re.compile(r"(?<=[0-9]) (?=[0-9]{3})")
_CLOSES_A_CELL = re.compile(r'[^"]+"(?:[,;\t|]|$)')
_HEADER_WITHIN, _LONGEST_LINE, _LONGEST_CELL = 30, 10_000, 120


def read_table(lines: Callable[[int], Iterable[str]], now: datetime) -> Iterator[PastOrder | BadRow]:
    """`lines` gives them from the start at each call, as the last date may tell how to read the first."""
    start, delimiter, header = _header(list(islice(_joined(lines(_LONGEST_LINE)), _HEADER_WITHIN)))
    places = [header.index(column) for column in _COLUMNS]

    def rows() -> Iterator[tuple[int, list[str]]]:
        numbered = islice(enumerate(_joined(lines(_LONGEST_LINE)), 1), start + 1, None)
        return ((number, _cells(line, delimiter)) for number, line in numbered)

    day_first = day_comes_first(tidy(cells[places[1]]) for _, cells in rows() if len(cells) > places[1])
    # Two equal rows are two orders, and the same two when the file is imported again.
    repeats: Counter[int] = Counter()
    for number, untidy in rows():
        cells = [tidy(cell).strip("\x1a") for cell in untidy]
        order: PastOrder | tuple[Fault, str] = "cells", delimiter.join(cells)
        if len(cells) > max(places) and not any(cells[len(header) :]):
            order = _order([cells[at] for at in places], day_first, now, repeats)
        if isinstance(order, PastOrder):
            yield order
        elif any(cells) and _names(cells) != header:
            yield BadRow(number, order[0], order[1][:_LONGEST_CELL])


def _joined(lines: Iterable[str]) -> Iterator[str]:
    """A line is a row unless a quoted cell goes on in the next, so a stray quote spoils no other row."""
    rest = iter(lines)
    line = next(rest, "")
    for following in rest:
        goes_on = line.count('"') % 2 and _CLOSES_A_CELL.match(following)
        yield f"{line} {following}" if goes_on else line
        line = "" if goes_on else following
    yield line


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    for (at, line), delimiter in product(enumerate(lines), ",;\t|"):
        if set(names := _names(_cells(line, delimiter))).issuperset(_COLUMNS):
            return at, delimiter, names
    raise UnreadableFile("no_columns")


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"\(.*\)| do |[\W_]", "", fold(cell)) for cell in cells]


def _cells(line: str, delimiter: str) -> list[str]:
    def split(text: str) -> list[str]:
        return next(csv.reader([text], delimiter=delimiter, skipinitialspace=True), [])

    cells = split(line)
    # Excel in Brazil opens a file of commas as one column, and saves each row back as one cell.
    return split(cells[0]) if len(cells) == 1 else cells


def _order(
    cells: list[str], day_first: DayFirst, now: datetime, repeats: Counter[int]
) -> PastOrder | tuple[Fault, str]:
    shop, date, amount, status = cells
    cancelled = bool(_CANCELLED.match(fold(status)))
    if not (cancelled or _CONCLUDED.match(fold(status))):
        return "status", status
    if not shop:
        return "shop", shop
    if isinstance(moment := moment_of(date, day_first), str):
        return moment, date
    if is_to_come(moment[0], now):
        return "future_date", date
    try:
        total = Money.parse(
            f"{float(amount.replace(',', '.')):.2f}"
            if _FLOAT.fullmatch(amount)
            else _GROUPING_SPACE.sub("", amount)
        )
    except InvalidInput:
        return "amount", amount
    (at, timed), name = moment, shop[:_LONGEST_CELL]
    row = digest(fold(name), at.timestamp(), str(total))
    repeats[int(row, 16)] += 1
    return PastOrder(
        id=digest(row, repeats[int(row, 16)]),
        source=_SOURCE,
        merchant=Merchant(f"name:{fold(name)}", name),
        ordered_at=at,
        total_cents=total.cents,
        currency=total.currency,
        cancelled=cancelled,
        timed=timed,
    )
