"""Whether a database is behind, current or ahead of this release, and bringing it up to date."""

import threading
from pathlib import Path

from sqlalchemy import Connection, inspect

from upay3food_domain.errors import StorageError

_MIGRATIONS = Path(__file__).parent / "migrations"

# A file's name is its revision, and names sort in order, so this needs no Alembic: it is slow to import.
REVISIONS = sorted(script.stem for script in (_MIGRATIONS / "versions").glob("[0-9]*.py"))

# Alembic keeps the running migration in module globals.
_one_upgrade_at_a_time = threading.Lock()


def is_behind(connection: Connection, name: str) -> bool:
    if not inspect(connection).has_table("alembic_version"):
        return True
    found = list(connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalars())
    if not set(found) <= set(REVISIONS):
        raise StorageError("storage.from_a_newer_release", name=name)
    return found != REVISIONS[-1:]


def upgrade(connection: Connection) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    with _one_upgrade_at_a_time:
        command.upgrade(config, "head")
