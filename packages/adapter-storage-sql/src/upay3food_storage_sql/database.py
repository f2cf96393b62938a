"""One database, opened and migrated on first use, whose failures are all `StorageError`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from upay3food_domain.errors import StorageError
from upay3food_storage_sql import migrating
from upay3food_storage_sql.dialects import dialect_for

_MIGRATION_LOCK = "schema"


class Database:
    """`sqlite:///FILE` or `postgresql://…`. Threads and stores may share one."""

    def __init__(self, url: str) -> None:
        self._dialect = dialect_for(url)
        self._opening = threading.Lock()
        self._engine: Engine | None = None
        self._is_up_to_date = False
        self._damaged: set[str] = set()

    def __repr__(self) -> str:
        return f"Database({self._dialect.name!r})"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> None:
        """Create or migrate the database now, rather than at its first use."""
        with self._translating_errors():
            self._opened()

    def close(self) -> None:
        with self._opening:
            if self._engine is not None:
                self._engine.dispose()
                self._engine, self._is_up_to_date = None, False

    def rest(self) -> None:
        """Between uses, leave a SQLite database whole in its one file, which may then be copied or moved."""
        with self._opening:
            self._damaged.clear()
            if self._engine is not None and self._dialect.let_go(self._engine):
                self._is_up_to_date = False

    def wipe_log(self) -> None:
        """The write-ahead log keeps old copies of rows, even of those that were deleted."""
        with self.reading() as connection:
            self._dialect.wipe_log(connection)

    def damaged(self) -> frozenset[str]:
        """The keys of the records that could not be read and were passed over, since the last rest."""
        return frozenset(self._damaged)

    def note_damage(self, key: str) -> None:
        self._damaged.add(key)

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        with self._translating_errors(), self._opened().connect() as connection:
            yield connection

    @contextmanager
    def writing(self, *, lock: str) -> Iterator[Connection]:
        """One transaction, committed whole or not at all, during which no other holds the same `lock`."""
        with self._translating_errors(), self._opened().begin() as connection:
            self._dialect.lock(connection, lock)
            yield connection

    def _opened(self) -> Engine:
        with self._opening:
            engine = self._engine = self._engine or self._dialect.create_engine()
            if not self._is_up_to_date:
                try:
                    self._bring_up_to_date(engine)
                except BaseException:
                    engine.dispose()
                    raise
                self._is_up_to_date = True
            return engine

    def _bring_up_to_date(self, engine: Engine) -> None:
        with engine.connect() as connection:
            behind = migrating.is_behind(connection, self._dialect.name)
            self._dialect.prepare(connection)
        if behind:
            with engine.begin() as connection:
                self._dialect.lock(connection, _MIGRATION_LOCK)
                # Another process may have migrated while this one waited for the lock.
                if migrating.is_behind(connection, self._dialect.name):
                    migrating.upgrade(connection)

    @contextmanager
    def _translating_errors(self) -> Iterator[None]:
        try:
            yield
        except (SQLAlchemyError, OSError, OverflowError, UnicodeEncodeError) as error:
            raise StorageError(f"the database {self._dialect.name} {_trouble(error)}") from None


def _trouble(error: Exception) -> str:
    """The driver's first line alone: the later ones, and SQLAlchemy's own text, can quote a row."""
    if isinstance(error, OSError):
        return f"cannot be created ({error.strerror}); check its folder"
    cause = str(error.orig).partition("\n")[0] if isinstance(error, DBAPIError) else type(error).__name__
    if "database is locked" in cause or "lock timeout" in cause:
        return "is locked by another program; close that program and try again"
    if "not a database" in cause or "malformed" in cause:
        return f"is corrupt ({cause}); restore a backup, or move the file away to start a new one"
    if isinstance(error, DBAPIError) and error.connection_invalidated:
        return f"broke off the connection ({cause}), as a server does when it restarts; try again"
    if cause.startswith("connection"):
        return f"cannot be reached ({cause}); check the server and the URL"
    return f"cannot be used ({cause}); check its permissions and free space"
