"""All that differs between SQLite and PostgreSQL: connecting, locking, and preparing a new database."""

import os
import sqlite3
import time
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from sqlalchemy import URL, Connection, Engine, QueuePool, create_engine, event, func, make_url, select
from sqlalchemy.engine.interfaces import DBAPIConnection
from sqlalchemy.exc import ArgumentError, OperationalError, SQLAlchemyError

from upay3food_domain.errors import StorageError

_LOCK_WAIT_SECONDS = 10


class Dialect(Protocol):
    name: str
    """The database as a message names it, with no password."""

    def create_engine(self) -> Engine: ...

    def prepare(self, connection: Connection) -> None:
        """Apply lasting settings, once the database is known not to be a newer release's."""

    def lock(self, connection: Connection, name: str) -> None:
        """Begin a transaction that excludes every other one of this name, in any process."""

    def let_go(self, engine: Engine) -> bool:
        """Whether it closed the connections, so that the next one may find another database."""

    def wipe_log(self, connection: Connection) -> None: ...


class Sqlite:
    def __init__(self, url: URL) -> None:
        if not url.database or url.database == ":memory:":
            raise StorageError("a SQLite URL must name a file, as in sqlite:///upay3food.sqlite3")
        self._path = Path(url.database).expanduser().absolute()
        self._url = url.set(drivername="sqlite", database=str(self._path))
        self.name = str(self._path)

    def create_engine(self) -> Engine:
        options: dict[str, object] = {"isolation_level": None}
        if "timeout" not in self._url.query:
            options["timeout"] = _LOCK_WAIT_SECONDS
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
        deadline = time.monotonic() + _LOCK_WAIT_SECONDS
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

    def let_go(self, engine: Engine) -> bool:
        if isinstance(engine.pool, QueuePool) and engine.pool.checkedin():
            # Closing does this too, but only if no other process has the file open.
            with suppress(SQLAlchemyError), engine.connect() as connection:
                connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)")
        engine.dispose()
        return True

    def wipe_log(self, connection: Connection) -> None:
        if connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
            raise StorageError(
                f"it is forgotten, but another program keeps the log of {self.name} from being wiped; "
                "close that program and forget again"
            )


class Postgres:
    def __init__(self, url: URL) -> None:
        self._url = url.set(drivername="postgresql+psycopg")
        self.name = url.set(query={}).render_as_string(hide_password=True)

    def create_engine(self) -> Engine:
        url = self._url
        if "connect_timeout" not in url.query:
            url = url.update_query_dict({"connect_timeout": str(_LOCK_WAIT_SECONDS)})
        try:
            # Each statement after the lock must see what the lock's last holder committed.
            engine = create_engine(
                url, isolation_level="READ COMMITTED", pool_pre_ping=True, hide_parameters=True
            )
        except ImportError:
            raise StorageError("PostgreSQL needs psycopg; install the `postgres` extra") from None
        event.listen(engine, "connect", _plan_small_queries)
        return engine

    def prepare(self, connection: Connection) -> None:
        pass

    def lock(self, connection: Connection, name: str) -> None:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"upay3food:{name}".encode()))))

    def let_go(self, engine: Engine) -> bool:
        return False

    def wipe_log(self, connection: Connection) -> None:
        """The server's log and dead rows are its administrator's to clear."""


def _plan_small_queries(connection: DBAPIConnection, _: object) -> None:
    """Every search reads a few rows by an index, but in a large table the planner expects thousands.

    It then compiles the query or starts workers for it, which takes longer than the search.
    """
    connection.cursor().execute("SET jit = off; SET max_parallel_workers_per_gather = 0")
    connection.commit()


def dialect_for(url: str) -> Dialect:
    try:
        parsed = make_url(url)
    except (ArgumentError, ValueError):
        parsed = None
    if parsed is not None and parsed.get_backend_name() == "sqlite":
        return Sqlite(parsed)
    if parsed is not None and parsed.get_backend_name() in ("postgresql", "postgres"):
        if parsed.password is not None and url.split(":", 2)[2].count("@") > 1:
            # The rest of the password would be taken for the host: shown in messages, and looked up.
            raise StorageError("the database URL has an @ in or after its password; write that one as %40")
        return Postgres(parsed)
    raise StorageError("the database URL must look like sqlite:///FILE or postgresql://USER@HOST/NAME")
