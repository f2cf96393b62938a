"""The history as a file: JSON Lines, which is the backup, or CSV for Excel in pt-BR."""

import csv
import tempfile
from itertools import chain
from pathlib import Path
from typing import IO

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.backup.losses import count_losses
from upay3food_domain.prices.backup.records import Backup, BadRow
from upay3food_domain.prices.holdings import Holdings, RecordCounter
from upay3food_domain.prices.price_book import PriceBook
from upay3food_files.backup_lines import read_lines, write_lines
from upay3food_files.cart_table import rows_lost, write_cart_table


def export_history(book: PriceBook, file: Path, *, force: bool = False) -> Holdings:
    """Writes the file and returns what it holds.

    The file is replaced whole or not at all, and without `force` only if nothing in it is lost.
    """
    as_csv = file.suffix.lower() == ".csv"
    if not as_csv and file.suffix.lower() != ".jsonl":
        raise InvalidInput("export.unknown_format", name=file.name)
    try:
        if not force and file.exists() and file.stat().st_size:
            if (lost := _records_lost(book, file, as_csv=as_csv)) is None:
                raise InvalidInput("export.not_our_file", file=file)
            if lost:
                raise InvalidInput("export.would_lose", file=file, count=lost)
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".upay3food-") as folder:
            draft = Path(folder, "export")
            # Excel reads a CSV file as UTF-8 only when it starts with a byte order mark.
            with draft.open("w", encoding="utf-8-sig" if as_csv else "utf-8", newline="") as stream:
                written = write_cart_table(book, stream) if as_csv else _write_backup(book, stream)
            draft.replace(file)
    except OSError as error:
        raise InvalidInput("export.cannot_write", file=file, cause=error.strerror) from None
    return written


def _write_backup(book: PriceBook, stream: IO[str]) -> Holdings:
    counter, (carts, others) = RecordCounter(), book.backup()
    stream.writelines(write_lines(Backup(counter.counting(carts), counter.counting(others))))
    return counter.holdings()


def _records_lost(book: PriceBook, file: Path, *, as_csv: bool) -> int | None:
    """How many of the file's records a new export would lack. None if it is not an export of ours."""
    try:
        with file.open(encoding="utf-8-sig", newline="") as stream:
            if as_csv:
                return rows_lost(book, stream)
            records = read_lines(stream)
            if (first := next(records, None)) is None or isinstance(first, BadRow):
                return None
            return count_losses(chain([first], records), chain(*book.backup()))
    except (UnicodeError, csv.Error):
        return None
