"""SQLite and PostgreSQL storage for upay3food."""

from importlib import import_module
from typing import TYPE_CHECKING

from upay3food_storage_sql.database import Database

if TYPE_CHECKING:
    from upay3food_storage_sql.authorizations import SqlAuthorizationStore
    from upay3food_storage_sql.ledger import SqlLedger
    from upay3food_storage_sql.menus import SqlMenuStore
    from upay3food_storage_sql.observations import SqlObservationStore

__version__ = "0.1.0"
__all__ = ["Database", "SqlAuthorizationStore", "SqlLedger", "SqlMenuStore", "SqlObservationStore"]

# A program that only reads pages does not load the paying room, and the other way round.
_MODULE_OF = {
    "SqlAuthorizationStore": "authorizations",
    "SqlLedger": "ledger",
    "SqlMenuStore": "menus",
    "SqlObservationStore": "observations",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
