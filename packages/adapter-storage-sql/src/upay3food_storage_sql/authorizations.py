"""The relay's authorizations. No column holds a card, a placeholder, a key or a request."""

from collections.abc import Callable
from dataclasses import fields
from typing import Any

from sqlalchemy import (
    BigInteger,
    Column,
    Connection,
    RowMapping,
    String,
    Table,
    bindparam,
    insert,
    select,
    update,
)

from upay3food_domain.money import Money
from upay3food_domain.vault.authorization import Authorization, AuthorizationState
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.schema import UtcTime, metadata

authorizations = Table(
    "relay_authorizations",
    metadata,
    Column("injection_ref", String, primary_key=True),
    Column("transaction_id", String, nullable=False),
    Column("profile_id", String, nullable=False),
    Column("merchant", String, nullable=False),
    Column("max_total_cents", BigInteger),
    Column("currency", String),
    Column("created_at", UtcTime, nullable=False, index=True),
    Column("expires_at", UtcTime, nullable=False),
    Column("placeholder_seal", String, nullable=False),
    Column("account_seal", String),
    Column("keys_seal", String, nullable=False),
    Column("card_seal", String, nullable=False),
    Column("state", String, nullable=False),
    Column("flight_id", String),
    Column("lease_until", UtcTime),
)

# Built once: building a statement costs several times what running it does.
_THIS_ONE = authorizations.c.injection_ref == bindparam("ref")
_SELECT, _UPDATE = select(authorizations).where(_THIS_ONE), update(authorizations).where(_THIS_ONE)


class SqlAuthorizationStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, authorization: Authorization) -> None:
        with self._database.writing(lock=_lock(authorization.injection_ref)) as connection:
            connection.execute(insert(authorizations), _to_row(authorization))

    def find(self, injection_ref: str) -> Authorization | None:
        # PostgreSQL cannot even be asked for a text with a NUL in it.
        if not injection_ref.isprintable():
            return None
        with self._database.reading() as connection:
            return _find(connection, injection_ref)

    def newest(self, limit: int) -> list[Authorization]:
        query = select(authorizations).order_by(authorizations.c.created_at.desc()).limit(limit)
        with self._database.reading() as connection:
            return [_from_row(row) for row in connection.execute(query).mappings()]

    def change(
        self, injection_ref: str, change: Callable[[Authorization], Authorization]
    ) -> Authorization | None:
        if not injection_ref.isprintable():
            return None
        with self._database.writing(lock=_lock(injection_ref)) as connection:
            if (before := _find(connection, injection_ref)) is None:
                return None
            if (after := change(before)) != before:
                connection.execute(_UPDATE, {**_to_row(after), "ref": injection_ref})
            return after


def _lock(injection_ref: str) -> str:
    return f"authorization {injection_ref}"


def _find(connection: Connection, injection_ref: str) -> Authorization | None:
    row = connection.execute(_SELECT, {"ref": injection_ref}).mappings().one_or_none()
    return None if row is None else _from_row(row)


def _to_row(authorization: Authorization) -> dict[str, Any]:
    row = {field.name: getattr(authorization, field.name) for field in fields(authorization)}
    total = row.pop("max_total")
    state = authorization.state.value
    return {
        **row,
        "state": state,
        "max_total_cents": total.cents if total else None,
        "currency": total.currency if total else None,
    }


def _from_row(row: RowMapping) -> Authorization:
    values: dict[str, Any] = {**row, "state": AuthorizationState(row["state"])}
    cents, currency = values.pop("max_total_cents"), values.pop("currency")
    return Authorization(**values, max_total=None if cents is None else Money(cents, currency))
