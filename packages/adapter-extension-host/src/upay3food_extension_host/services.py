"""What the host's actions work with."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import IO

from upay3food_domain.clock import Clock
from upay3food_domain.prices.backup.records import Backup, Record
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.reading.page import Page
from upay3food_extension_host.last_reading import LastReading


@dataclass(frozen=True, kw_only=True)
class HostServices:
    """The parsers, the price book and the settings that the host uses. Nothing here can pay.

    `release_storage` is called whenever the host is idle. `damaged` gives the ids of unreadable records.
    """

    parse_capture: Callable[[str], Page]
    read_records: Callable[[IO[bytes], datetime], Iterable[Record]]
    write_backup: Callable[[Backup], Iterable[str]]
    price_book: PriceBook
    clock: Clock
    data_folder: Path
    comparison_days: int
    menu_hours: int
    release_storage: Callable[[], None]
    damaged: Callable[[], Collection[str]]
    export: list[str] = field(default_factory=list, init=False, repr=False, compare=False)
    last_reading: LastReading = field(default_factory=LastReading, init=False, repr=False, compare=False)
