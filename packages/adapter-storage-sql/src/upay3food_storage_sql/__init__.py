"""SQLite and PostgreSQL storage for upay3food."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
__all__ = [
    "Database",
    "SqlAuthorizationStore",
    "SqlLedger",
    "SqlMenuStore",
    "SqlNoteStore",
    "SqlObservationStore",
    "SqlPurchaseStore",
]

if TYPE_CHECKING:
    from upay3food_storage_sql.authorizations import SqlAuthorizationStore
    from upay3food_storage_sql.database import Database
    from upay3food_storage_sql.ledger import SqlLedger
    from upay3food_storage_sql.menus import SqlMenuStore
    from upay3food_storage_sql.notes import SqlNoteStore
    from upay3food_storage_sql.observations import SqlObservationStore
    from upay3food_storage_sql.purchases import SqlPurchaseStore
else:
    __getattr__ = late_exports(
        __name__,
        {
            ".authorizations": "SqlAuthorizationStore",
            ".database": "Database",
            ".ledger": "SqlLedger",
            ".menus": "SqlMenuStore",
            ".notes": "SqlNoteStore",
            ".observations": "SqlObservationStore",
            ".purchases": "SqlPurchaseStore",
        },
    )
