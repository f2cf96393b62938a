"""SQLite: a private file, in which deleted rows are overwritten."""

import os
import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event
from sqlalchemy.exc import OperationalError, SQLAlchemyError

from upay3food_domain.errors import StorageError
from upay3food_storage_sql.dialects.dialect import LOCK_WAIT_SECONDS

_NO_LOG = "PRAGMA journal_mode=MEMORY; PRAGMA synchronous=OFF"


class Sqlite:
    def __init__(self, url: URL) -> None:
        if not url.database or url.database == ":memory:":
            raise StorageError("storage.url.no_file")
        self._path = Path(url.database).expanduser().absolute()
        self._url = url.set(drivername="sqlite", database=str(self._path))
        self.name = str(self._path)

    def create_engine(self) -> Engine:
        options: dict[str, object] = {"isolation_level": None}
        if "timeout" not in self._url.query:
            options["timeout"] = LOCK_WAIT_SECONDS
        engine = create_engine(self._url, connect_args=options, hide_parameters=True)
        event.listen(engine, "do_connect", self._create_file)
        # What the user asks to forget is overwritten, not merely unlinked.
        event.listen(engine, "connect", lambda connection, _: connection.execute("PRAGMA secure_delete=ON"))
        return engine

    def _create_file(self, *_: object) -> None:
        if not self._path.exists():
            # SQLite gives its journal files the mode of the database, so that is private from the start.
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            os.close(os.open(self._path, os.O_CREAT | os.O_RDWR, 0o600))

    def prepare(self, connection: Connection) -> None:
        # Changing the journal mode does not wait for a lock as other statements do.
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            except OperationalError as error:
                busy = getattr(error.orig, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY
                if not busy or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)
            else:
                return

    def lock(self, connection: Connection, name: str) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def release(self, engine: Engine) -> bool:
        if isinstance(engine.pool, QueuePool) and engine.pool.checkedin():
            # Closing does this too, but only if no other process has the file open.
            with suppress(SQLAlchemyError), engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
        engine.dispose()
        return True

    def wipe_log(self, connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise StorageError("storage.log_in_use", name=self.name)


class SqliteSavedByCaller(Sqlite):
    """A file that is saved whole between transactions needs no log to survive a crash."""

    def create_engine(self) -> Engine:
        engine = super().create_engine()
        event.listen(engine, "connect", lambda connection, _: connection.executescript(_NO_LOG))
        return engine

    def prepare(self, connection: Connection) -> None:
        pass

    def release(self, engine: Engine) -> bool:
        """It stays open, since reopening SQLite leaks memory under WebAssembly."""
        return False

    def wipe_log(self, connection: Connection) -> None:
        pass
