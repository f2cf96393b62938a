"""The payment ledger: a row for each call to the relay, and for each order."""

from collections.abc import Callable
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from upay3food_domain.ledger.entries import Attempt, AttemptStatus, LedgerEntry
from upay3food_domain.money import Money
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.schema import UtcTime, metadata

_attempts = sa.Table(
    "payment_attempts",
    metadata,
    sa.Column("injection_ref", sa.Text, primary_key=True),
    sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
    sa.Column("id", sa.Text, nullable=False),
    sa.Column("key_hash", sa.Text, nullable=False),
    sa.Column("started_at", UtcTime, nullable=False),
    sa.Column("lease_until", UtcTime, nullable=False),
    sa.Column("merchant", sa.Text, nullable=False),
    sa.Column("destination", sa.Text, nullable=False),
    sa.Column("total_cents", sa.BigInteger),
    sa.Column("currency", sa.Text),
    sa.Column("standing", sa.Text, nullable=False),
    sa.Column("refusal", sa.Text),
    sa.Column("order_number", sa.Text),
    sa.Column("confirmed_cents", sa.BigInteger),
    sa.Column("confirmed_currency", sa.Text),
)
_IN_ORDER = sa.select(_attempts).order_by(_attempts.c.injection_ref, _attempts.c.position)


class SqlLedger:
    """The `Ledger` port, atomic across every process that shares the database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def entry(self, injection_ref: str) -> LedgerEntry:
        with self._database.reading() as connection:
            return _entry(connection, injection_ref)

    def entries(self) -> list[LedgerEntry]:
        with self._database.reading() as connection:
            by_injection = groupby(connection.execute(_IN_ORDER), key=lambda row: row.injection_ref)
            entries = [LedgerEntry(ref, tuple(map(_attempt, rows))) for ref, rows in by_injection]
        return sorted(entries, key=lambda entry: entry.attempts[-1].started_at, reverse=True)

    def change(self, injection_ref: str, decide: Callable[[LedgerEntry], LedgerEntry]) -> LedgerEntry:
        with self._database.writing(lock=f"ledger:{injection_ref}") as connection:
            before = _entry(connection, injection_ref)
            after = decide(before)
            for position, attempt in enumerate(after.attempts):
                place = {"injection_ref": injection_ref, "position": position}
                if position >= len(before.attempts):
                    connection.execute(_attempts.insert().values(**place, **_columns(attempt)))
                elif attempt != before.attempts[position]:
                    connection.execute(_attempts.update().filter_by(**place).values(_columns(attempt)))
        return after


def _entry(connection: sa.Connection, injection_ref: str) -> LedgerEntry:
    rows = connection.execute(_IN_ORDER.where(_attempts.c.injection_ref == injection_ref))
    return LedgerEntry(injection_ref, tuple(map(_attempt, rows)))


def _attempt(row: sa.Row[Any]) -> Attempt:
    return Attempt(
        id=row.id,
        key_hash=row.key_hash,
        started_at=row.started_at,
        lease_until=row.lease_until,
        merchant=row.merchant,
        destination=row.destination,
        total=None if row.total_cents is None else Money(row.total_cents, row.currency),
        standing=AttemptStatus(row.standing),
        refusal=row.refusal,
        order_number=row.order_number,
        confirmed_total=None
        if row.confirmed_cents is None
        else Money(row.confirmed_cents, row.confirmed_currency),
    )


def _columns(attempt: Attempt) -> dict[str, object]:
    return {
        "id": attempt.id,
        "key_hash": attempt.key_hash,
        "started_at": attempt.started_at,
        "lease_until": attempt.lease_until,
        "merchant": attempt.merchant,
        "destination": attempt.destination,
        "total_cents": attempt.total and attempt.total.cents,
        "currency": attempt.total and attempt.total.currency,
        "order_number": attempt.order_number,
        "confirmed_cents": attempt.confirmed_total and attempt.confirmed_total.cents,
        "confirmed_currency": attempt.confirmed_total and attempt.confirmed_total.currency,
        "standing": attempt.standing.value,
        # A relay chooses this text, and PostgreSQL stores no NUL.
        "refusal": attempt.refusal and attempt.refusal.replace("\0", "\ufffd"),
    }
