"""Factories for the database and what is kept in it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from upay3food.home import observer_id

if TYPE_CHECKING:
    from upay3food.settings import Settings
    from upay3food_domain import Ledger, PriceBook
    from upay3food_domain.clock import Clock
    from upay3food_domain.purchases.journal import Journal
    from upay3food_storage_sql import Database


def database(settings: Settings) -> Database:
    from upay3food_storage_sql import Database

    return Database(settings.storage_url())


def price_book(settings: Settings, database: Database, clock: Clock) -> PriceBook:
    from upay3food_storage_sql import sql_price_book

    return sql_price_book(
        database,
        observer_id=observer_id(settings.home),
        clock=clock,
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )


def ledger(database: Database) -> Ledger:
    from upay3food_storage_sql import SqlLedger

    return SqlLedger(database)


def journal(settings: Settings, database: Database) -> Journal:
    from upay3food_domain.purchases.journal import Journal
    from upay3food_storage_sql import SqlNoteStore

    return Journal(SqlNoteStore(database), observer_id(settings.home))
