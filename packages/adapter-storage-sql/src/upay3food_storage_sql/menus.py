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
_KEPT = (
    sa.select(_menus.c.shop_key, documents.Undecoded(_menus.c.document))
    .where(_menus.c.kept_from >= sa.bindparam("since"))
    .order_by(_menus.c.seen_at.desc(), _menus.c.shop_key.desc())
)


class SqlMenuStore:
    """The `MenuStore` port."""

    def __init__(self, database: Database) -> None:
        self._database = database
        # Decoding a long menu is the slowest part of a comparison. The rows are still read every time, and a
        # decoded menu is reused only while its stored text is the same.
        self._decoded: dict[str, tuple[bytes, SeenMenu]] = {}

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
            is_newer = connection.scalar(sa.select(_menus.c.seen_at > seen.seen_at).where(this_shop))
            if is_newer:
                return False
            connection.execute(_menus.insert() if is_newer is None else _menus.update().where(this_shop), row)
        self._decoded = self._decoded | {seen.key: (document.encode(), seen)}
        return True

    def kept_since(self, since: datetime) -> Sequence[SeenMenu]:
        with self._database.reading() as connection:
            found = connection.execute(_KEPT, {"since": since}).all()
        stored = {key: text.encode() if isinstance(text, str) else text for key, text in found}
        menus = {key: seen for key, (text, seen) in self._decoded.items() if stored.get(key) == text}
        changed = ((key, text) for key, text in stored.items() if key not in menus)
        menus.update(documents.load(changed, SeenMenu.from_dict, self._database.note_damage))
        self._decoded = {key: (stored[key], seen) for key, seen in menus.items()}
        return [menus[key] for key in stored if key in menus]

    def forget_before(self, moment: datetime) -> None:
        self._decoded = {key: known for key, known in self._decoded.items() if known[1].kept_from >= moment}
        with self._database.writing(lock=_LOCK) as connection:
            connection.execute(_menus.delete().where(_menus.c.kept_from < moment))

    def forget_all(self) -> int:
        self._decoded = {}
        with self._database.writing(lock=_LOCK) as connection:
            return connection.execute(_menus.delete()).rowcount
