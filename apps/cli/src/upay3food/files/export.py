"""The record as a file: JSON Lines, which is the backup, or CSV as Excel in pt-BR reads it."""

import tempfile
from pathlib import Path
from typing import IO

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.backup.cart_table import write_cart_table
from upay3food_domain.prices.price_book import PriceBook


def export(book: PriceBook, file: Path) -> int:
    """Return how many carts were written. The file is replaced whole, or not at all."""
    as_csv = file.suffix.lower() == ".csv"
    if not as_csv and file.suffix.lower() != ".jsonl":
        raise InvalidInput(f"the format follows the name, so {file.name} must end in .csv or .jsonl")
    try:
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".upay3food-") as folder:
            draft = Path(folder, "export")
            # Excel reads a CSV file as UTF-8 only when it starts with a byte order mark.
            with draft.open("w", encoding="utf-8-sig" if as_csv else "utf-8", newline="") as stream:
                count = (write_cart_table if as_csv else _write_json_lines)(book, stream)
            draft.replace(file)
    except OSError as error:
        raise InvalidInput(f"{file} cannot be written ({error.strerror}); choose another place") from None
    return count


def _write_json_lines(book: PriceBook, stream: IO[str]) -> int:
    # A line with no cart is written only when there is none.
    return sum(bool(stream.write(line)) and not line.startswith('{"also"') for line in book.backup())
