"""The menus seen lately: one row a shop."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from upay3food_domain.reading.prices.menus import SeenMenu
from upay3food_storage_sql import documents
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.schema import UtcTime, metadata

_menus = sa.Table(
    "menus",
    metadata,
    sa.Column("shop_key", sa.Text, primary_key=True),
    sa.Column("seen_at", UtcTime, nullable=False),
    sa.Column("kept_from", UtcTime, nullable=False, index=True),
    sa.Column("document", sa.Text, nullable=False),
)
_LOCK = "menus"


class SqlMenuStore:
    """The `MenuStore` port."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def remember(self, seen: SeenMenu) -> bool:
        this_shop = _menus.c.shop_key == seen.key
        row = {
            "shop_key": seen.key,
            "seen_at": seen.seen_at,
            "kept_from": seen.kept_from,
            "document": documents.dump(seen.to_dict()),
        }
        with self._database.writing(lock=_LOCK) as connection:
            last_seen = connection.scalar(sa.select(_menus.c.seen_at).where(this_shop))
            if last_seen is not None and last_seen > seen.seen_at:
                return False
            connection.execute(
                _menus.insert() if last_seen is None else _menus.update().where(this_shop), row
            )
            return True

    def kept_since(self, since: datetime) -> Sequence[SeenMenu]:
        kept = sa.select(_menus.c.document).where(_menus.c.kept_from >= since)
        with self._database.reading() as connection:
            found = connection.scalars(kept.order_by(_menus.c.seen_at.desc(), _menus.c.shop_key.desc())).all()
        return [documents.load(document, SeenMenu.from_dict) for document in found]

    def forget_before(self, moment: datetime) -> None:
        with self._database.writing(lock=_LOCK) as connection:
            connection.execute(_menus.delete().where(_menus.c.kept_from < moment))

    def forget_all(self) -> int:
        with self._database.writing(lock=_LOCK) as connection:
            return connection.execute(_menus.delete()).rowcount
