"""The price book with all three of its stores in one database."""

import uuid

from upay3food_domain.clock import Clock
from upay3food_domain.prices.comparison import COMPARISON_DAYS
from upay3food_domain.prices.menus import MENU_HOURS
from upay3food_domain.prices.price_book import PriceBook
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.menus import SqlMenuStore
from upay3food_storage_sql.notes import SqlNoteStore
from upay3food_storage_sql.observations import SqlObservationStore


def sql_price_book(
    database: Database,
    *,
    observer_id: str,
    clock: Clock,
    comparison_days: float = COMPARISON_DAYS,
    menu_hours: float = MENU_HOURS,
) -> PriceBook:
    return PriceBook(
        observations=SqlObservationStore(database),
        menus=SqlMenuStore(database),
        notes=SqlNoteStore(database),
        observer_id=observer_id,
        clock=clock,
        new_id=lambda: str(uuid.uuid4()),
        comparison_days=comparison_days,
        menu_hours=menu_hours,
    )
