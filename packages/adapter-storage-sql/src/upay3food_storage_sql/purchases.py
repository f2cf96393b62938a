"""The `PurchaseStore` port in SQL."""

import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, datetime

from sqlalchemy import ColumnElement, Connection, bindparam, delete, func, insert, or_, select, true, update

from upay3food_domain.purchases.controls import Controls
from upay3food_domain.purchases.documents import stored_document
from upay3food_domain.purchases.purchase import Kind, Purchase, PurchaseState
from upay3food_domain.purchases.rules import Rules
from upay3food_domain.result import plain
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.documents import dump
from upay3food_storage_sql.purchase_documents import load_controls, load_purchase, load_rules
from upay3food_storage_sql.purchase_tables import accounts, addresses, owner, pictures, purchases, spending

# Built once: building a statement costs several times what running it does.
_REVISION = select(owner.c.revision)
_CONTROLS = select(owner.c.controls)
_NEXT_REVISION = update(owner).values(revision=owner.c.revision + 1)
_FIND = select(purchases.c.document).where(purchases.c.id == bindparam("id"))
_UPDATE = update(purchases).where(purchases.c.id == bindparam("old_id"))
_OF_KIND = (
    select(purchases.c.document)
    .where(purchases.c.kind == bindparam("kind"), purchases.c.state.like(bindparam("state")))
    .order_by(purchases.c.asked_at.desc(), purchases.c.id.desc())
    .limit(bindparam("most"))
)


class SqlPurchaseStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        # Writers that queued in the database would each hold a connection, and leave readers none.
        self._turn = threading.Lock()

    @contextmanager
    def reading(self) -> Iterator["_Book"]:
        with self._database.reading() as connection:
            yield _Book(connection)

    @contextmanager
    def writing(self) -> Iterator["_Book"]:
        with self._turn, self._database.writing(lock="purchases") as connection:
            yield _Book(connection)


class _Book:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def revision(self) -> int:
        return int(self._connection.execute(_REVISION).scalar_one())

    def find(self, purchase_id: str) -> Purchase | None:
        # PostgreSQL cannot even be asked for a text with a NUL in it.
        document = purchase_id.isprintable() and self._connection.scalar(_FIND, {"id": purchase_id})
        return load_purchase(document) if document else None

    def newest(self, limit: int, before: Purchase | None = None) -> list[Purchase]:
        if before is None:
            return self._listed(limit)
        at = purchases.c.asked_at
        return self._listed(
            limit, at <= before.asked_at, or_(at < before.asked_at, purchases.c.id < before.id)
        )

    def in_state(self, states: Collection[PurchaseState], limit: int) -> list[Purchase]:
        # A state at a time, as only then is the index in the order that is asked for.
        found = [each for state in states for each in self._listed(limit, purchases.c.state == state.value)]
        return _newest_first(found)[:limit]

    def of_kind(self, kind: Kind, limit: int, state: PurchaseState | None = None) -> list[Purchase]:
        wanted = {"kind": kind.value, "state": state.value if state else "%", "most": limit}
        return [load_purchase(document) for document in self._connection.scalars(_OF_KIND, wanted)]

    def unfinished(self, limit: int) -> list[Purchase]:
        return self._listed(limit, purchases.c.is_unfinished == true())

    def changed_since(self, moment: datetime, merchant: str) -> list[Purchase]:
        here = (purchases.c.merchant == merchant, purchases.c.changed_at >= moment)
        documents = self._connection.scalars(select(purchases.c.document).where(*here))
        return _newest_first([load_purchase(document) for document in documents])

    def count_asked_since(self, moment: datetime) -> int:
        return self._connection.scalar(select(func.count()).where(purchases.c.asked_at >= moment)) or 0

    def spent_since(self, day: date, currency: str) -> int:
        query = select(func.sum(spending.c.cents)).where(
            spending.c.currency == currency, spending.c.day >= day
        )
        return int(self._connection.scalar(query) or 0)

    def picture(self, purchase_id: str) -> bytes | None:
        kept = self._connection.scalar(
            select(pictures.c.picture).where(pictures.c.purchase_id == purchase_id)
        )
        return None if kept is None else bytes(kept)

    def rules(self) -> Rules:
        document = self._connection.scalar(select(owner.c.rules))
        return load_rules(document) if document else Rules()

    def controls(self) -> Controls:
        document = self._connection.scalar(_CONTROLS)
        return load_controls(document) if document else Controls()

    def accounts(self, merchant: str) -> set[str]:
        return set(self._connection.scalars(select(accounts.c.digest).where(accounts.c.merchant == merchant)))

    def has_address(self, digest: str) -> bool:
        return bool(self._connection.scalar(select(addresses.c.digest).where(addresses.c.digest == digest)))

    def add_address(self, digest: str) -> None:
        if not self.has_address(digest):
            self._connection.execute(insert(addresses), {"digest": digest})

    def put(self, purchase: Purchase, picture: bytes | None = None) -> None:
        run, before = self._connection.execute, self.find(purchase.id)
        row = {
            "kind": purchase.kind.value,
            "state": purchase.state.value,
            "is_unfinished": purchase.is_unfinished,
            "merchant": purchase.question.merchant,
            "asked_at": purchase.asked_at,
            "changed_at": purchase.changed_at,
            "document": dump(stored_document(purchase)),
        }
        if before:
            run(_UPDATE, row | {"old_id": purchase.id})
        else:
            run(insert(purchases), row | {"id": purchase.id})
        if before and before.has_picture and (picture or not purchase.has_picture):
            run(delete(pictures).where(pictures.c.purchase_id == purchase.id))
        if picture and purchase.has_picture:
            run(insert(pictures), {"purchase_id": purchase.id, "picture": picture})
        if not before or (before.counted, before.counted_on) != (purchase.counted, purchase.counted_on):
            self._count(before, -1)
            self._count(purchase, 1)
        run(_NEXT_REVISION)

    def set_rules(self, rules: Rules) -> None:
        self._connection.execute(_NEXT_REVISION.values(rules=dump(plain(rules))))

    def set_controls(self, controls: Controls) -> None:
        self._connection.execute(_NEXT_REVISION.values(controls=dump(plain(controls))))

    def pin(self, merchant: str, digest: str) -> None:
        if digest not in self.accounts(merchant):
            self._connection.execute(insert(accounts), {"merchant": merchant, "digest": digest})

    def _count(self, purchase: Purchase | None, sign: int) -> None:
        if purchase is None or (amount := purchase.counted) is None:
            return
        cents, run = sign * amount.cents, self._connection.execute
        that_day = (spending.c.currency == amount.currency, spending.c.day == purchase.counted_on)
        if not run(update(spending).where(*that_day).values(cents=spending.c.cents + cents)).rowcount:
            run(insert(spending), {"currency": amount.currency, "day": purchase.counted_on, "cents": cents})

    def _listed(self, limit: int, *conditions: ColumnElement[bool]) -> list[Purchase]:
        query = select(purchases.c.document).where(*conditions)
        query = query.order_by(purchases.c.asked_at.desc(), purchases.c.id.desc()).limit(limit)
        return [load_purchase(document) for document in self._connection.scalars(query)]


def _newest_first(found: list[Purchase]) -> list[Purchase]:
    return sorted(found, key=lambda each: (each.asked_at, each.id), reverse=True)
