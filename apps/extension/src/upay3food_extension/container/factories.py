"""How the host's services are built, for both the native host and the engine."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import IO

from upay3food_domain.clock import Clock
from upay3food_domain.prices.backup.records import Backup, Record
from upay3food_domain.prices.comparison import COMPARISON_DAYS
from upay3food_domain.prices.menus import MENU_HOURS
from upay3food_domain.prices.price_book import PriceBook
from upay3food_extension_host import HostServices
from upay3food_html import parse_capture
from upay3food_storage_sql import Database, sql_price_book


@dataclass(frozen=True, kw_only=True)
class HostSettings:
    """The settings that the host and the engine need."""

    data_folder: Path
    database_url: str = field(repr=False)
    observer_id: str
    comparison_days: int = COMPARISON_DAYS
    menu_hours: int = MENU_HOURS


def now() -> datetime:
    return datetime.now(UTC)


def price_book(settings: HostSettings, database: Database, clock: Clock) -> PriceBook:
    return sql_price_book(
        database,
        observer_id=settings.observer_id,
        clock=clock,
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )


def services(settings: HostSettings, database: Database, book: PriceBook, clock: Clock) -> HostServices:
    return HostServices(
        parse_capture=parse_capture,
        read_records=_read_records,
        write_backup=_write_backup,
        price_book=book,
        clock=clock,
        release_storage=database.release,
        damaged=database.damaged,
        data_folder=settings.data_folder,
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )


# The file formats are imported on first use, since the buyer waits while the host starts.
def _read_records(file: IO[bytes], now: datetime) -> Iterator[Record]:
    from upay3food_files.importing import records_in

    return records_in(file, now)


def _write_backup(backup: Backup) -> Iterator[str]:
    from upay3food_files.backup_lines import write_lines

    return write_lines(backup, one_record_a_line=True)
