"""SQLite and PostgreSQL storage for upay3food."""

from importlib import import_module
from typing import TYPE_CHECKING

from upay3food_storage_sql.database import Database
from upay3food_storage_sql.menus import SqlMenuStore
from upay3food_storage_sql.notes import SqlNoteStore
from upay3food_storage_sql.observations import SqlObservationStore
from upay3food_storage_sql.price_book import sql_price_book

__version__ = "0.3.0"
__all__ = [
    "Database",
    "SqlLedger",
    "SqlMenuStore",
    "SqlNoteStore",
    "SqlObservationStore",
    "SqlPurchaseStore",
    "sql_price_book",
]

# Loaded on first use, as these bring in the rules of paying, which the extension's host never needs.
if TYPE_CHECKING:
    from upay3food_storage_sql.ledger import SqlLedger
    from upay3food_storage_sql.purchases import SqlPurchaseStore
else:
    _MODULE_OF = {
        "SqlLedger": ".ledger",
        "SqlPurchaseStore": ".purchases",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
