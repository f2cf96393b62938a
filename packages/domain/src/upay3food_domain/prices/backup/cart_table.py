"""Carts and orders as CSV that Excel in pt-BR reads."""

import csv
import heapq
from collections.abc import Iterable
from typing import IO

from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import Sighting, seen_at
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.spreadsheet import number_cell, text_cell

_AMOUNTS = ("subtotal", "delivery_fee", "service_fee", "other_fees", "discount", "total")
_COLUMNS = ("observed_at", "merchant", "city", "items", "currency", *_AMOUNTS, "ordered", "source", "cart")


def write_cart_table(book: PriceBook, stream: IO[str]) -> None:
    orders = [order for order in book.orders() if not order.cancelled]
    counted = {order.best.id for order in orders}
    seen = heapq.merge(
        book.history(), (one.best for one in orders if one.total_only), key=seen_at, reverse=True
    )
    writer = csv.writer(stream, delimiter=";")
    writer.writerow(_COLUMNS)
    writer.writerows(_row(one, ordered=one.id in counted) for one in seen)


def rows_lost(book: PriceBook, earlier: Iterable[str]) -> int | None:
    """How many rows of an earlier table a new one would lack. None if it is no table of ours."""
    rows = csv.reader(earlier, delimiter=";")
    if next(rows, None) != list(_COLUMNS):
        return None
    kept = {text_cell(cart.id) for cart in book.history()}
    kept.update(text_cell(seen.id) for order in book.orders() for seen in order.sightings)
    return sum(len(row) != len(_COLUMNS) or row[-1] not in kept for row in rows if row)


def _row(seen: Sighting, *, ordered: bool) -> list[str]:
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
