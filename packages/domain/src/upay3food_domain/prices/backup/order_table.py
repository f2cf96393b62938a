"""`pedidos.csv` from iFood's data export: a shop, a date, a total and a status for each order."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from upay3food_domain.errors import InvalidInput
from upay3food_domain.folding import fold, tidy
from upay3food_domain.money import Money
from upay3food_domain.prices.backup.dates import DayFirst, day_comes_first, moment_of
from upay3food_domain.prices.backup.records import BadRow, Fault, UnreadableFile
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.past_orders import PastOrder
from upay3food_domain.reading.page_reading import Merchant

_SOURCE = "ifood.com.br"
_COLUMNS = ("restaurante", "datapedido", "valor", "status")
_CONCLUDED = re.compile(r"conclu|entregue|finalizad|delivered|completed")
_CANCELLED = re.compile(r"cancel|recusad|declined|rejected")
# A spreadsheet writes 80,76 back as 80.760000000000005, with spare zeros, or as 8.076E+01.
_FLOAT = re.compile(r"[0-9]+[.,][0-9]{2}(?:00+|0{4,}[0-9]+|9{4,}[0-9]*)|[0-9](?:[.,][0-9]+)?[eE]\+?0?[0-9]")
_GROUPING_SPACE = re.compile(r"(?<=[0-9]) (?=[0-9]{3})")
_CLOSES_A_CELL = re.compile(r'[^"]+"(?:[,;\t|]|$)')
_HEADER_WITHIN, _LONGEST_LINE, _LONGEST_CELL = 30, 10_000, 120


def read_table(text: str) -> Iterator[PastOrder | BadRow]:
    """A line is a row unless a quoted cell goes on in the next, so a stray quote spoils no other row."""
    lines = re.split(r"\r\n?|\n", text)
    for at in range(len(lines) - 1):
        if lines[at].count('"') % 2 and _CLOSES_A_CELL.match(lines[at + 1]):
            lines[at : at + 2] = f"{lines[at]} {lines[at + 1]}", ""
    start, delimiter, header = _header(lines)
    places = [header.index(column) for column in _COLUMNS]
    rows = [(at, _cells(line, delimiter)) for at, line in enumerate(lines[start + 1 :], start + 2)]
    rows = [(at, cells) for at, cells in rows if any(cells) and _names(cells) != header]
    day_first = day_comes_first(cells[places[1]] for _, cells in rows if len(cells) > places[1])
    repeats: Counter[str] = Counter()
    for number, cells in rows:
        if len(cells) <= max(places) or any(cells[len(header) :]):
            yield BadRow(number, "cells", delimiter.join(cells)[:_LONGEST_CELL])
        elif isinstance(order := _order([cells[at] for at in places], day_first), PastOrder):
            # Two equal rows are two orders, and the same two when the file is imported again.
            repeats[order.id] += 1
            yield replace(order, id=digest(order.id, repeats[order.id]))
        else:
            yield BadRow(number, order[0], order[1][:_LONGEST_CELL])


def _header(lines: list[str]) -> tuple[int, str, list[str]]:
    for (at, line), delimiter in product(enumerate(lines[:_HEADER_WITHIN]), ",;\t|"):
        if set(names := _names(_cells(line, delimiter))).issuperset(_COLUMNS):
            return at, delimiter, names
    raise UnreadableFile("no_columns")


def _names(cells: list[str]) -> list[str]:
    return [re.sub(r"\(.*\)| do |[\W_]", "", fold(cell)) for cell in cells]


def _cells(line: str, delimiter: str) -> list[str]:
    def split(text: str) -> list[str]:
        return next(csv.reader([text[:_LONGEST_LINE]], delimiter=delimiter, skipinitialspace=True), [])

    cells = split(line)
    # Excel in Brazil opens a file of commas as one column, and saves each row back as one cell.
    return [tidy(cell).strip("\x1a") for cell in (split(cells[0]) if len(cells) == 1 else cells)]


def _order(cells: list[str], day_first: DayFirst) -> PastOrder | tuple[Fault, str]:
    shop, date, amount, status = cells
    cancelled = bool(_CANCELLED.match(fold(status)))
    if not (cancelled or _CONCLUDED.match(fold(status))):
        return "status", status
    if not shop:
        return "shop", shop
    if isinstance(moment := moment_of(date, day_first), str):
        return moment, date
    try:
        total = Money.parse(
            f"{float(amount.replace(',', '.')):.2f}"
            if _FLOAT.fullmatch(amount)
            else _GROUPING_SPACE.sub("", amount)
        )
    except InvalidInput:
        return "amount", amount
    (at, timed), name = moment, shop[:_LONGEST_CELL]
    return PastOrder(
        id=digest(fold(name), at.timestamp(), str(total)),
        source=_SOURCE,
        merchant=Merchant(f"name:{fold(name)}", name),
        ordered_at=at,
        total_cents=total.cents,
        currency=total.currency,
        cancelled=cancelled,
        timed=timed,
    )
