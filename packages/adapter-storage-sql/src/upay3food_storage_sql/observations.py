"""The store of observations. Every search is a range of one index."""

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
from upay3food_storage_sql.observation_tables import filings, observations

_LOCK = "observations"
_PAGE, _NO_LIMIT = 500, 2**31 - 1
_EVER, _FOREVER = datetime(1000, 1, 1, tzinfo=UTC), datetime(9000, 1, 1, tzinfo=UTC)
_DOCUMENTS = sa.select(observations.c.id, documents.Undecoded(observations.c.document))
# Passed back to the database as it came, so that a damaged time stops nothing.
_STORED_TIME = sa.type_coerce(observations.c.observed_at, NullType())
_CARTS = _DOCUMENTS.where(
    observations.c.observer_id == sa.bindparam("observer_id"),
    observations.c.observed_at >= sa.bindparam("since"),
    observations.c.started_at <= sa.bindparam("until"),
).order_by(observations.c.observed_at.desc())
_HAS_A_KEY = filings.c.filing_key.in_(sa.bindparam("keys", expanding=True))
_FILED = (
    sa.select(filings.c.observed_at, filings.c.observation_id)
    .where(_HAS_A_KEY, filings.c.observed_at.between(sa.bindparam("since"), sa.bindparam("until")))
    .order_by(filings.c.observed_at.desc())
    .limit(sa.bindparam("rows", type_=sa.Integer))
    .subquery()
)
_FILED_UNDER = _DOCUMENTS.join_from(
    _FILED, observations, observations.c.id == _FILED.c.observation_id
).order_by(_FILED.c.observed_at.desc())
_HAS_THE_ID = observations.c.id == sa.bindparam("id")
_ITS_KEYS = sa.select(observations.c.filing_keys).where(_HAS_THE_ID)
_DELETE = observations.delete().where(_HAS_THE_ID)
_UNFILE = filings.delete().where(
    _HAS_A_KEY,
    filings.c.observed_at == sa.select(observations.c.observed_at).where(_HAS_THE_ID).scalar_subquery(),
    filings.c.observation_id == sa.bindparam("id"),
)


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
        search = {"keys": list(keys), "since": since or _EVER, "until": until or _FOREVER}
        # An observation comes once for each of its keys, so the limit is applied again below.
        rows = _NO_LIMIT if limit is None else limit * len(keys)
        with self._database.reading() as connection:
            once_each = {row.id: row for row in connection.execute(_FILED_UNDER, search | {"rows": rows})}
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
    if (keys := connection.scalar(_ITS_KEYS, {"id": observation_id})) is None:
        return False
    connection.execute(_UNFILE, {"id": observation_id, "keys": str(keys).split()})
    connection.execute(_DELETE, {"id": observation_id})
    return True
