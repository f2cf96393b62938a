"""What a host works with, wherever it runs.

It stands apart from the container because dependency-injector is compiled code with no WebAssembly build.
"""

import uuid
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from upay3food_domain.prices.price_book import PriceBook
from upay3food_extension_host import Desk
from upay3food_html import parse_capture
from upay3food_storage_sql import Database, SqlMenuStore, SqlNoteStore, SqlObservationStore


@dataclass(frozen=True, kw_only=True)
class HostSettings:
    data_folder: Path
    database_url: str = field(repr=False)
    observer_id: str
    comparison_days: int = 7
    menu_hours: int = 24


def desk_for(settings: HostSettings, database: Database) -> Desk:
    price_book = PriceBook(
        observations=SqlObservationStore(database),
        menus=SqlMenuStore(database),
        notes=SqlNoteStore(database),
        observer_id=settings.observer_id,
        clock=_now,
        new_id=lambda: str(uuid.uuid4()),
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )
    return Desk(
        parse_capture=parse_capture,
        price_book=price_book,
        clock=_now,
        rest=database.rest,
        damaged=database.damaged,
        data_folder=settings.data_folder,
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )


def _now() -> datetime:
    return datetime.now(UTC)
