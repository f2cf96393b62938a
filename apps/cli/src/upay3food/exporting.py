"""Observations as a file: JSON Lines, or CSV as Excel in pt-BR reads it."""

import csv
import json
import re
import tempfile
from collections.abc import Iterable
from decimal import Decimal
from pathlib import Path
from typing import IO

from upay3food.output import inert
from upay3food_domain.currencies import minor_digits
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.observation import MarketObservation

_AMOUNTS = ("subtotal", "delivery_fee", "service_fee", "other_fees", "discount", "total")
_COLUMNS = ("observed_at", "merchant", "city", "items", "currency", *_AMOUNTS, "ordered", "source", "cart")
# A spreadsheet runs a cell that starts like a formula, and turns one of digits alone into a number or date.
_NOT_TAKEN_AS_TEXT = re.compile(r"\s*[=+\-@＝＋－＠]|[\d\s.,/:%eE-]*\d[\d\s.,/:%-]*$")


def export(carts: Iterable[MarketObservation], file: Path) -> int:
    """Return how many were written. The file is replaced whole, or not at all."""
    as_csv = file.suffix.lower() == ".csv"
    if not as_csv and file.suffix.lower() != ".jsonl":
        raise InvalidInput(f"the format follows the name, so {file.name} must end in .csv or .jsonl")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".upay3food-") as folder:
            draft = Path(folder, "export")
            # Excel reads a CSV file as UTF-8 only when it starts with a byte order mark.
            with draft.open("w", encoding="utf-8-sig" if as_csv else "utf-8", newline="") as stream:
                count = (_write_csv if as_csv else _write_json_lines)(carts, stream)
            draft.replace(file)
    except OSError as error:
        raise InvalidInput(f"{file} cannot be written ({error.strerror}); choose another place") from None
    return count


def _write_json_lines(carts: Iterable[MarketObservation], stream: IO[str]) -> int:
    return sum(bool(stream.write(json.dumps(cart.to_dict()) + "\n")) for cart in carts)


def _write_csv(carts: Iterable[MarketObservation], stream: IO[str]) -> int:
    writer = csv.writer(stream, delimiter=";")
    writer.writerow(_COLUMNS)
    return sum(bool(writer.writerow(_row(cart))) for cart in carts)


def _row(cart: MarketObservation) -> list[str]:
    merchant = (cart.merchant.name or cart.merchant.id) if cart.merchant else ""
    items = " | ".join(f"{item.quantity}x {item.title}" for item in cart.quote.items)
    amounts = (getattr(cart.quote, f"{name}_cents") for name in _AMOUNTS)
    return [
        f"{cart.observed_at.astimezone():%Y-%m-%d %H:%M:%S}",
        *map(_text, (merchant, cart.city or "", items, cart.currency)),
        *(_number(cents, cart.currency) for cents in amounts),
        "yes" if cart.ordered_at else "no",
        *map(_text, (cart.source, cart.id)),
    ]


def _number(cents: int, currency: str) -> str:
    return f"{Decimal(cents).scaleb(-minor_digits(currency)):f}".replace(".", ",")


def _text(text: str) -> str:
    text = inert(text)
    return f"'{text}" if _NOT_TAKEN_AS_TEXT.match(text) else text
