"""The menus seen lately: one row a shop."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from upay3food_domain.prices.menus import SeenMenu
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
        # Decoding a long menu takes longer than all else in a comparison. The rows are read every time, so
        # this spares only the decoding of a document that is still there, letter for letter.
        self._decoded: dict[str, tuple[str, SeenMenu]] = {}

    def remember(self, seen: SeenMenu) -> bool:
        this_shop = _menus.c.shop_key == seen.key
        document = documents.dump(seen.to_dict())
        row = {
            "shop_key": seen.key,
            "seen_at": seen.seen_at,
            "kept_from": seen.kept_from,
            "document": document,
        }
        with self._database.writing(lock=_LOCK) as connection:
            last_seen = connection.scalar(sa.select(_menus.c.seen_at).where(this_shop))
            if last_seen is not None and last_seen > seen.seen_at:
                return False
            connection.execute(
                _menus.insert() if last_seen is None else _menus.update().where(this_shop), row
            )
        self._decoded = self._decoded | {seen.key: (document, seen)}
        return True

    def kept_since(self, since: datetime) -> Sequence[SeenMenu]:
        kept = sa.select(_menus.c.shop_key, _menus.c.document).where(_menus.c.kept_from >= since)
        with self._database.reading() as connection:
            found = connection.execute(kept.order_by(_menus.c.seen_at.desc(), _menus.c.shop_key.desc())).all()
        menus = [self._decode(key, document) for key, document in found]
        self._decoded = {key: (document, seen) for (key, document), seen in zip(found, menus, strict=True)}
        return menus

    def forget_before(self, moment: datetime) -> None:
        self._decoded = {key: known for key, known in self._decoded.items() if known[1].kept_from >= moment}
        with self._database.writing(lock=_LOCK) as connection:
            connection.execute(_menus.delete().where(_menus.c.kept_from < moment))

    def forget_all(self) -> int:
        self._decoded = {}
        with self._database.writing(lock=_LOCK) as connection:
            return connection.execute(_menus.delete()).rowcount

    def _decode(self, key: str, document: str) -> SeenMenu:
        known = self._decoded.get(key)
        return known[1] if known and known[0] == document else documents.load(document, SeenMenu.from_dict)
