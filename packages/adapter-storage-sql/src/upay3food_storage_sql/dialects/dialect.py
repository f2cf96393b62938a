"""What `Database` needs from each kind of database."""

from typing import Protocol

from sqlalchemy import Connection, Engine

LOCK_WAIT_SECONDS = 10


class Dialect(Protocol):
    name: str
    """The database as a message names it, with no password."""

    def create_engine(self) -> Engine: ...

    def prepare(self, connection: Connection) -> None:
        """Apply lasting settings, once the database is known not to be a newer release's."""

    def lock(self, connection: Connection, name: str) -> None:
        """Begin a transaction that excludes every other one of this name, in any process."""

    def release(self, engine: Engine) -> bool:
        """Closes idle connections if that is of any use, and says whether it did."""

    def wipe_log(self, connection: Connection) -> None: ...
