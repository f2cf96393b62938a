"""Item prices, imported orders and tabs: small documents, found by the start of one primary key."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

import sqlalchemy as sa

from upay3food_domain.prices.stores import Note, NoteRevision
from upay3food_storage_sql import documents
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.schema import metadata

notes = sa.Table(
    "notes",
    metadata,
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("folder", sa.Text, primary_key=True),
    sa.Column("note_key", sa.Text, primary_key=True),
    sa.Column("document", sa.Text, nullable=False),
)
_LOCK = "notes"
_PAGE = 2000
_OF_KIND = notes.c.kind == sa.bindparam("kind")
_IN_FOLDER = _OF_KIND & (notes.c.folder == sa.bindparam("folder"))
_NOTES = sa.select(notes.c.note_key, documents.Undecoded(notes.c.document))
_FOLDER = _NOTES.where(_IN_FOLDER)
_DELETE = notes.delete().where(_IN_FOLDER, notes.c.note_key == sa.bindparam("note_key"))


class SqlNoteStore:
    """The `NoteStore` port."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def folder(self, kind: str, folder: str) -> Mapping[str, Note]:
        with self._database.reading() as connection:
            return self._loaded(connection.execute(_FOLDER, {"kind": kind, "folder": folder}).all())

    def revise(
        self, kind: str, folder: str, decide: NoteRevision, keys: Collection[str] | None = None
    ) -> None:
        place = {"kind": kind, "folder": folder}
        query = _FOLDER if keys is None else _FOLDER.where(notes.c.note_key.in_(list(keys)))
        with self._database.writing(lock=_LOCK) as connection:
            found = connection.execute(query, place).all()
            changes = decide(self._loaded(found))
            if replaced := [row.note_key for row in found if row.note_key in changes]:
                connection.execute(_DELETE, [{**place, "note_key": key} for key in replaced])
            if saved := [(key, documents.dump(note)) for key, note in changes.items() if note is not None]:
                rows = [{**place, "note_key": key, "document": document} for key, document in saved]
                connection.execute(notes.insert(), rows)

    def every(self, kind: str) -> Iterator[Note]:
        """A page at a time, holding no connection while the caller works."""
        place = (notes.c.folder, notes.c.note_key)
        query = first = _NOTES.add_columns(notes.c.folder).where(_OF_KIND).order_by(*place).limit(_PAGE)
        while True:
            with self._database.reading() as connection:
                rows = connection.execute(query, {"kind": kind}).all()
            yield from self._loaded([(row.folder + row.note_key, row[1]) for row in rows]).values()
            if len(rows) < _PAGE:
                return
            query = first.where(sa.tuple_(*place) > (rows[-1].folder, rows[-1].note_key))

    def forget_all(self, kind: str) -> None:
        with self._database.writing(lock=_LOCK) as connection:
            connection.execute(notes.delete().where(_OF_KIND), {"kind": kind})

    def wipe(self) -> None:
        self._database.wipe_log()

    def _loaded(self, rows: Any) -> dict[str, Note]:
        return dict(documents.load(rows, lambda plain: {**plain}, self._database.note_damage))
