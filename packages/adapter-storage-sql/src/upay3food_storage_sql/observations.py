"""Observations, and the keys they are filed under. Every search is a range of one index."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import islice
from typing import Any

import sqlalchemy as sa
from sqlalchemy.types import NullType

from upay3food_domain.prices.filing import filing_keys
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.stores import Revision
from upay3food_storage_sql import documents
from upay3food_storage_sql.database import Database
from upay3food_storage_sql.schema import UtcTime, metadata

observations = sa.Table(
    "observations",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("observer_id", sa.Text, nullable=False),
    sa.Column("started_at", UtcTime, nullable=False),
    sa.Column("observed_at", UtcTime, nullable=False),
    # The keys as they were filed, so that a release with other rules can still remove them.
    sa.Column("filing_keys", sa.Text, nullable=False),
    sa.Column("document", sa.Text, nullable=False),
    sa.Index("observations_by_observer", "observer_id", "observed_at", "started_at"),
    sa.Index("observations_by_time", "observed_at", "id"),
)
filings = sa.Table(
    "observation_filings",
    metadata,
    sa.Column("filing_key", sa.Text, primary_key=True),
    sa.Column("observed_at", UtcTime, primary_key=True),
    sa.Column("observation_id", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)

_LOCK = "observations"
_PAGE = 500
_EVER, _FOREVER = datetime(1000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
_DOCUMENTS = sa.select(observations.c.id, documents.Undecoded(observations.c.document))
# Passed back to the database as it came, so that a damaged time stops nothing.
_STORED_TIME = sa.type_coerce(observations.c.observed_at, NullType())
_CARTS = _DOCUMENTS.where(
    observations.c.observer_id == sa.bindparam("observer_id"),
    observations.c.observed_at >= sa.bindparam("since"),
    observations.c.started_at <= sa.bindparam("until"),
).order_by(observations.c.observed_at.desc())


class SqlObservationStore:
    """The `ObservationStore` port, atomic across every process that shares the database."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def carts(self, observer_id: str, since: datetime, until: datetime) -> Sequence[MarketObservation]:
        with self._database.reading() as connection:
            return self._carts(connection, observer_id, since, until)

    def revise(self, observer_id: str, since: datetime, until: datetime, decide: Revision) -> None:
        with self._database.writing(lock=_LOCK) as connection:
            if cart := decide(self._carts(connection, observer_id, since, until)):
                _delete(connection, cart.id)
                _insert(connection, cart)

    def filed_under(
        self,
        keys: Sequence[str],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Sequence[MarketObservation]:
        if not keys:
            return []
        found = (
            sa.select(filings.c.observed_at, filings.c.observation_id)
            .where(
                filings.c.filing_key.in_(keys),
                filings.c.observed_at.between(since or _EVER, until or _FOREVER),
            )
            .order_by(filings.c.observed_at.desc())
            .limit(None if limit is None else limit * len(keys))
            .subquery()
        )
        query = _DOCUMENTS.join_from(
            found, observations, observations.c.id == found.c.observation_id
        ).order_by(found.c.observed_at.desc())
        with self._database.reading() as connection:
            once_each = {row.id: row for row in connection.execute(query)}
        return list(islice(self._loaded(once_each.values()), limit))

    def newest_first(self) -> Iterator[MarketObservation]:
        """A page at a time, holding no connection while the caller works."""
        place = (_STORED_TIME, observations.c.id)
        first = _DOCUMENTS.add_columns(_STORED_TIME).order_by(*map(sa.desc, place)).limit(_PAGE)
        query = first
        while True:
            with self._database.reading() as connection:
                rows = connection.execute(query).all()
            yield from self._loaded(row[:2] for row in rows)
            if len(rows) < _PAGE:
                return
            query = first.where(
                sa.tuple_(*place) < sa.tuple_(sa.literal(rows[-1][2], NullType()), sa.literal(rows[-1].id))
            )

    def forget(self, observation_id: str) -> bool:
        if not observation_id.isprintable():  # PostgreSQL cannot even be asked for a NUL.
            return False
        with self._database.writing(lock=_LOCK) as connection:
            return _delete(connection, observation_id)

    def forget_all(self) -> int:
        with self._database.writing(lock=_LOCK) as connection:
            connection.execute(filings.delete())
            return connection.execute(observations.delete()).rowcount

    def _carts(
        self, connection: sa.Connection, observer_id: str, since: datetime, until: datetime
    ) -> list[MarketObservation]:
        found = connection.execute(_CARTS, {"observer_id": observer_id, "since": since, "until": until})
        return list(self._loaded(found.all()))

    def _loaded(self, rows: Iterable[Iterable[Any]]) -> Iterator[MarketObservation]:
        loaded = documents.load(rows, MarketObservation.from_dict, self._database.note_damage)
        return (cart for _, cart in loaded)


def _insert(connection: sa.Connection, cart: MarketObservation) -> None:
    keys = filing_keys(cart)
    row = {
        "id": cart.id,
        "observer_id": cart.observer_id,
        "started_at": cart.started_at,
        "observed_at": cart.observed_at,
        "filing_keys": " ".join(keys),
        "document": documents.dump(cart.to_dict()),
    }
    connection.execute(observations.insert(), row)
    if keys:
        filed = [
            {"filing_key": key, "observed_at": cart.observed_at, "observation_id": cart.id} for key in keys
        ]
        connection.execute(filings.insert(), filed)


def _delete(connection: sa.Connection, observation_id: str) -> bool:
    this_one = observations.c.id == observation_id
    if (keys := connection.scalar(sa.select(observations.c.filing_keys).where(this_one))) is None:
        return False
    connection.execute(
        filings.delete()
        .where(filings.c.filing_key.in_(str(keys).split()))
        .where(
            filings.c.observed_at == sa.select(observations.c.observed_at).where(this_one).scalar_subquery()
        )
        .where(filings.c.observation_id == observation_id)
    )
    connection.execute(observations.delete().where(this_one))
    return True
