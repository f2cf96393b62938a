"""One database, opened and migrated on first use, whose failures are all `StorageError`."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

from sqlalchemy import Connection, Engine
from sqlalchemy.exc import SQLAlchemyError

from upay3food_storage_sql import migrating
from upay3food_storage_sql.dialects import dialect_for
from upay3food_storage_sql.failures import storage_error

_MIGRATION_LOCK = "schema"


class Database:
    """A connection to the database at a URL.

    `sqlite:///FILE` or `postgresql://…`. Threads and stores may share one.

    `saved_by_caller` is for a SQLite file in a folder held in memory, which its only user saves whole.
    """

    def __init__(self, url: str, *, saved_by_caller: bool = False) -> None:
        self._dialect = dialect_for(url, saved_by_caller=saved_by_caller)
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

    def release(self) -> None:
        """Between uses, leave a SQLite database whole in its one file, which may then be copied or moved."""
        with self._opening:
            self._damaged.clear()
            if self._engine is not None and self._dialect.release(self._engine):
                self._is_up_to_date = False

    def wipe_log(self) -> None:
        """Empties the write-ahead log, which keeps old copies of rows, even of deleted ones."""
        with self.reading() as connection:
            self._dialect.wipe_log(connection)

    def damaged(self) -> frozenset[str]:
        """The keys of the records that could not be read and were passed over, since `release`."""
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
            raise storage_error(self._dialect.name, error) from None
