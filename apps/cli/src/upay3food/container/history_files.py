"""Factories for the files that the history is exported to and imported from."""

from __future__ import annotations

from typing import IO, TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Iterator
    from pathlib import Path

    from upay3food_domain import PriceBook
    from upay3food_domain.clock import Clock
    from upay3food_domain.prices.backup.records import Record
    from upay3food_domain.prices.holdings import Holdings


def export_history(book: PriceBook, file: Path, *, force: bool) -> Holdings:
    from upay3food_files.exporting import export_history

    return export_history(book, file, force=force)


def records_in(clock: Clock, file: IO[bytes]) -> Iterator[Record]:
    from upay3food_files.importing import records_in

    return records_in(file, clock())
