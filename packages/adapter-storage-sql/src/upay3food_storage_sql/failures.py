"""A driver's error as a `StorageError` that names its cause, going by the database's own error codes."""

from sqlalchemy.exc import DBAPIError, OperationalError

from upay3food_domain.errors import StorageError

# The starts of SQLite's error names, and of PostgreSQL's SQLSTATEs.
_CAUSES = {
    "locked": ("SQLITE_BUSY", "SQLITE_LOCKED", "55P03"),
    "corrupt": ("SQLITE_NOTADB", "SQLITE_CORRUPT"),
    "disk": ("SQLITE_FULL", "SQLITE_IOERR", "53100"),
    "not_allowed": ("SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_READONLY", "25006", "42501"),
    "disconnected": ("08", "57P"),
}


def storage_error(name: str, error: Exception) -> StorageError:
    if isinstance(error, OSError):
        return StorageError("storage.cannot_create", name=name, cause=error.strerror)
    if not isinstance(error, DBAPIError):
        return StorageError("storage.failed.other", name=name, cause=type(error).__name__)
    # The driver's first line alone: its later ones, and SQLAlchemy's own text, can quote a row.
    return StorageError(
        f"storage.failed.{_cause(error)}", name=name, cause=str(error.orig).partition("\n")[0]
    )


def _cause(error: DBAPIError) -> str:
    code = getattr(error.orig, "sqlite_errorname", None) or getattr(error.orig, "sqlstate", None)
    if error.connection_invalidated:
        return "disconnected"
    if code is None:  # No server answered.
        return "unreachable" if isinstance(error, OperationalError) else "other"
    return next((cause for cause, starts in _CAUSES.items() if code.startswith(starts)), "other")
