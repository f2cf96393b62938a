"""PostgreSQL, through psycopg, with advisory locks."""

import zlib

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select
from sqlalchemy.engine.interfaces import DBAPIConnection

from upay3food_domain.errors import StorageError
from upay3food_storage_sql.dialects.dialect import LOCK_WAIT_SECONDS


class Postgres:
    def __init__(self, url: URL) -> None:
        self._url = url.set(drivername="postgresql+psycopg")
        self.name = url.set(query={}).render_as_string(hide_password=True)

    def create_engine(self) -> Engine:
        url = self._url
        if "connect_timeout" not in url.query:
            url = url.update_query_dict({"connect_timeout": str(LOCK_WAIT_SECONDS)})
        try:
            # Each statement after the lock must see what the lock's last holder committed.
            engine = create_engine(
                url, isolation_level="READ COMMITTED", pool_pre_ping=True, hide_parameters=True
            )
        except ImportError:
            raise StorageError("storage.no_postgres_driver") from None
        event.listen(engine, "connect", _plan_small_queries)
        return engine

    def prepare(self, connection: Connection) -> None:
        pass

    def lock(self, connection: Connection, name: str) -> None:
        connection.exec_driver_sql(f"SET LOCAL lock_timeout = '{LOCK_WAIT_SECONDS}s'")
        connection.execute(select(func.pg_advisory_xact_lock(zlib.crc32(f"upay3food:{name}".encode()))))

    def release(self, engine: Engine) -> bool:
        return False

    def wipe_log(self, connection: Connection) -> None:
        """The server's log and dead rows are its administrator's to clear."""


def _plan_small_queries(connection: DBAPIConnection, _: object) -> None:
    """Every search reads a few rows by an index, but in a large table the planner expects thousands.

    It then compiles the query or starts workers for it, which takes longer than the search.
    """
    connection.cursor().execute("SET jit = off; SET max_parallel_workers_per_gather = 0")
    connection.commit()
