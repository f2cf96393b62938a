"""All that differs between SQLite and PostgreSQL: connecting, locking, and preparing a new database."""

from sqlalchemy import make_url
from sqlalchemy.exc import ArgumentError

from upay3food_domain.errors import StorageError
from upay3food_storage_sql.dialects.dialect import Dialect
from upay3food_storage_sql.dialects.postgres import Postgres
from upay3food_storage_sql.dialects.sqlite import Sqlite, SqliteSavedByCaller


def dialect_for(url: str, *, saved_by_caller: bool) -> Dialect:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is not None and parsed.get_backend_name() == "sqlite":
        return (SqliteSavedByCaller if saved_by_caller else Sqlite)(parsed)
    if parsed is not None and parsed.get_backend_name() in ("postgresql", "postgres"):
        if parsed.password is not None and url.split(":", 2)[2].count("@") > 1:
            # The rest of the password would be taken for the host: shown in messages, and looked up.
            raise StorageError("storage.url.at_sign")
        return Postgres(parsed)
    raise StorageError("storage.url.unknown")
