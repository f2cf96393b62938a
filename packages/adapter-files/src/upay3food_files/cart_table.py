"""Carts and orders as CSV that Excel in pt-BR reads."""

import csv
import heapq
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import IO

from upay3food_domain.prices.holdings import Holdings, RecordCounter
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder, Order, seen_at
from upay3food_domain.prices.price_book import PriceBook
from upay3food_files.spreadsheet import number_cell, text_cell

_AMOUNTS = ("subtotal", "delivery_fee", "service_fee", "other_fees", "discount", "total")
_COLUMNS = ("observed_at", "merchant", "city", "items", "currency", *_AMOUNTS, "ordered", "source", "cart")
_ORDERED = _COLUMNS.index("ordered")


def write_cart_table(book: PriceBook, stream: IO[str]) -> Holdings:
    """Returns how many orders and carts the table lists."""
    orders, counter = book.orders(), RecordCounter()
    rows = _rows(counter.counting(book.history()), orders)
    csv.writer(stream, delimiter=";").writerows(chain([list(_COLUMNS)], rows))
    listed = sum(not (order.total_only and order.cancelled) for order in orders)
    return Holdings(listed, counter.holdings().carts)


def rows_lost(book: PriceBook, earlier: Iterable[str]) -> int | None:
    """How many rows of an earlier table a new one would lack. None if it is no table of ours."""
    rows = csv.reader(earlier, delimiter=";")
    if next(rows, None) != list(_COLUMNS):
        return None
    orders = book.orders()
    now = {row[-1]: row for row in _rows(book.history(), orders)}
    # These were seen more fully since, or cancelled.
    joined = {text_cell(seen.id) for order in orders for seen in order.records} - now.keys()

    def is_kept(row: list[str]) -> bool:
        if len(row) != len(_COLUMNS) or (new := now.get(row[-1])) is None:
            return row[-1] in joined
        went_on = row[_ORDERED] == "no" and (row[0], "no") < (new[0], new[_ORDERED])
        return row == new or went_on

    return sum(not is_kept(row) for row in rows if row)


def _rows(carts: Iterable[MarketObservation], all_orders: list[Order]) -> Iterator[list[str]]:
    orders = [order for order in all_orders if not order.cancelled]
    counted = {order.best.id for order in orders}
    totals = (order.best for order in orders if order.total_only)
    seen = heapq.merge(carts, totals, key=seen_at, reverse=True)
    return (_row(one, ordered=one.id in counted) for one in seen)


def _row(seen: CartOrOrder, *, ordered: bool) -> list[str]:
    merchant, city = (
        (seen.merchant.name or seen.merchant.id, seen.merchant.city) if seen.merchant else ("", "")
    )
    items, amounts = "", [""] * (len(_AMOUNTS) - 1) + [number_cell(seen.total_cents, seen.currency)]
    if isinstance(seen, MarketObservation):
        items = " | ".join(f"{item.quantity}x {item.title}" for item in seen.quote.items)
        amounts = [number_cell(getattr(seen.quote, f"{name}_cents"), seen.currency) for name in _AMOUNTS]
    return [
        f"{seen_at(seen).astimezone():%Y-%m-%d %H:%M:%S}",
        *map(text_cell, (merchant, city or "", items, seen.currency)),
        *amounts,
        "yes" if ordered else "no",
        *map(text_cell, (seen.source, seen.id)),
    ]
