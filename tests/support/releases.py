"""The databases that released versions wrote."""

import sqlalchemy as sa
from alembic import command
from alembic.config import Config

from support.requirements import FIXTURES
from upay3food_storage_sql import Database


def copy_released(revision, url, edit=lambda row: row):
    """Its rows in an empty database of either kind, still in the released format until that is opened."""
    file = FIXTURES / "releases" / f"{revision}.sqlite3"
    source = sa.create_engine(f"sqlite:///file:{file}?immutable=1&uri=true", poolclass=sa.NullPool)
    target = sa.create_engine(url.replace("postgresql:", "postgresql+psycopg:"), poolclass=sa.NullPool)
    with source.connect() as old, target.begin() as new:
        config = Config(attributes={"connection": new})
        config.set_main_option("script_location", "upay3food_storage_sql:migrations")
        command.upgrade(config, revision)
        for name in set(sa.inspect(old).get_table_names()) - {"alembic_version"}:
            table = sa.Table(name, sa.MetaData(), autoload_with=old)
            new.execute(table.delete())
            for row in old.execute(table.select()).mappings():
                new.execute(table.insert(), edit(dict(row)))
    return Database(url)
