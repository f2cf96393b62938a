"""The record as a file: JSON Lines, which is the backup, or CSV as Excel in pt-BR reads it."""

import csv
import tempfile
from itertools import chain
from pathlib import Path

from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.backup.cart_table import rows_lost, write_cart_table
from upay3food_domain.prices.price_book import PriceBook


class WouldLose(InvalidInput):
    """`records` is None for a file that is not an export of ours."""

    def __init__(self, records: int | None) -> None:
        super().__init__("the file holds what a new export would lack")
        self.records = records


def export(book: PriceBook, file: Path, *, force: bool = False) -> None:
    """The file is replaced whole or not at all, and without `force` only if nothing in it is lost."""
    as_csv = file.suffix.lower() == ".csv"
    if not as_csv and file.suffix.lower() != ".jsonl":
        raise InvalidInput(f"the format follows the name, so {file.name} must end in .csv or .jsonl")
    try:
        if (
            not force
            and file.exists()
            and file.stat().st_size
            and (lost := _lost(book, file, as_csv=as_csv)) != 0
        ):
            raise WouldLose(lost)
        with tempfile.TemporaryDirectory(dir=file.parent, prefix=".upay3food-") as folder:
            draft = Path(folder, "export")
            # Excel reads a CSV file as UTF-8 only when it starts with a byte order mark.
            with draft.open("w", encoding="utf-8-sig" if as_csv else "utf-8", newline="") as stream:
                if as_csv:
                    write_cart_table(book, stream)
                else:
                    stream.writelines(book.backup())
            draft.replace(file)
    except OSError as error:
        raise InvalidInput(f"{file} cannot be written ({error.strerror}); choose another place") from None


def _lost(book: PriceBook, file: Path, *, as_csv: bool) -> int | None:
    """How many of the file's records a new export would lack. None if it is not an export of ours."""
    from upay3food_domain.prices.backup.json_lines import read_lines
    from upay3food_domain.prices.backup.losses import losses
    from upay3food_domain.prices.backup.records import BadRow

    try:
        with file.open(encoding="utf-8-sig", newline="") as stream:
            if as_csv:
                return rows_lost(book, stream)
            records = read_lines(stream)
            if (first := next(records, None)) is None or isinstance(first, BadRow):
                return None
            return losses(chain([first], records), read_lines(book.backup(short_lines=True)))
    except (UnicodeError, csv.Error):
        return None
