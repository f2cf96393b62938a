"""Comparing a checkout, and an item's history, among 1,000,000 stored rows of each, beside 10,000.

Both stores hold the same 20 comparables. The rest are near misses of the same buyer in the last month: the
same basket in other cities, and other baskets in the same city and at the same shops. Both hold the
same menu of 50 items too, and the other item prices are of other shops.
"""

import json
import tempfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from itertools import count

import sqlalchemy as sa

from benchmarks.measuring import Row, interleaved
from support.postgres import create_database, serve_postgres
from support.prices import DAY, HOUR, NOON, Buyer, item, menu, page, quote, shop
from upay3food_domain.prices.filing import filing_keys
from upay3food_storage_sql import Database, SqlMenuStore, SqlNoteStore, SqlObservationStore
from upay3food_storage_sql.schema import UtcTime

FEW, MANY = 10_000, 1_000_000
COMPARABLES = 20
PATTERNS = 200

_scratch = sa.MetaData()


def _temporary(name: str, /, **columns: type[sa.types.TypeEngine]) -> sa.Table:
    return sa.Table(name, _scratch, *map(sa.Column, columns, columns.values()), prefixes=["TEMPORARY"])


_patterns = _temporary("patterns", name=sa.Text, filing_keys=sa.Text, document=sa.Text)
_pattern_keys = _temporary("pattern_keys", name=sa.Text, filing_key=sa.Text)
_moments = _temporary("moments", name=sa.Text, moment=UtcTime, written=sa.Text)

# Every pattern at every moment, multiplied out by the database itself.
_MULTIPLY = (
    """INSERT INTO observations (id, observer_id, started_at, observed_at, filing_keys, document)
    SELECT m.name || p.name, 'buyer', m.moment, m.moment, p.filing_keys,
           replace(replace(p.document, '<id>', m.name || p.name), '<time>', m.written)
    FROM moments m CROSS JOIN patterns p""",
    """INSERT INTO observation_filings (filing_key, observed_at, observation_id)
    SELECT k.filing_key, m.moment, m.name || k.name FROM pattern_keys k CROSS JOIN moments m""",
    """INSERT INTO notes (kind, folder, note_key, document)
    SELECT n.kind, m.name, p.name, n.document FROM moments m CROSS JOIN patterns p
    CROSS JOIN (SELECT kind, document FROM notes WHERE kind = 'item prices' LIMIT 1) n""",
    "ANALYZE",
)


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory(prefix="upay3food-benchmark-") as folder:
        yield from _rows("SQLite", lambda size: f"sqlite:///{folder}/{size}.sqlite3")
    with contextmanager(serve_postgres)() as server:
        yield from _rows("PostgreSQL", lambda _: create_database(server))


def _rows(name: str, url_for: Callable[[int], str]) -> Iterator[Row]:
    with ExitStack() as stack:
        buyers = {
            str(size): _buyer(stack.enter_context(Database(url_for(size))), size) for size in (FEW, MANY)
        }
        for title, work in (
            (f"Record and compare with {MANY:,} observations", _checking_out),
            (f"An item's history with {MANY:,} item prices", _opening_a_dish),
        ):
            medians = interleaved({size: work(buyer) for size, buyer in buyers.items()}, rounds=60)
            beside = f"the same with {FEW:,}"
            yield Row(f"{title}, {name}", beside, medians[str(MANY)], medians[str(FEW)], "ms", 1.2)


def _buyer(database: Database, size: int) -> Buyer:
    buyer = Buyer(SqlObservationStore(database), SqlMenuStore(database), notes=SqlNoteStore(database))
    for number in range(COMPARABLES):
        buyer.checkout(shop(f"Loja {number}"), quote(2000 + number), -(number + 2) * HOUR)
    for days in (9, 5):
        buyer.browses(shop("Forno"), menu(*((f"Pizza {n}", 4990 + days) for n in range(50))), -days * DAY)
    _fill(database, size)
    return buyer


def _opening_a_dish(buyer: Buyer) -> Callable[[], None]:
    def open_dish() -> None:
        (history,) = buyer.sees(page("PRODUCT", shop("Forno"), dish=item("Pizza 7", 5190))).item_prices
        assert len(history.points) == 3

    return open_dish


def _checking_out(buyer: Buyer) -> Callable[[], None]:
    states = count()

    def check_out() -> None:
        state = next(states)
        report = buyer.checkout(shop("Loja 0"), quote(2500 + state), state / 60, "tab")
        assert report.recorded
        assert (report.comparison.count, report.history.count) == (COMPARABLES - 1, 2), "the other shops"

    return check_out


def _fill(database: Database, size: int) -> None:
    carts = {f"-{number:03d}": _near_miss(number) for number in range(PATTERNS)}
    times = size // PATTERNS
    first = NOON - timedelta(days=30)
    moments = [first + timedelta(minutes=30 * DAY - 2 * HOUR) * number / times for number in range(times)]
    blanks = {"id": "<id>", "started_at": "<time>", "observed_at": "<time>"}
    rows = {
        _patterns: [
            (name, " ".join(filing_keys(cart)), json.dumps(cart.to_dict() | blanks))
            for name, cart in carts.items()
        ],
        _pattern_keys: [(name, key) for name, cart in carts.items() for key in filing_keys(cart)],
        _moments: [(f"{number:05d}", moment, moment.isoformat()) for number, moment in enumerate(moments)],
    }
    with database.writing(lock="benchmark") as connection:
        if connection.dialect.name == "sqlite":
            connection.exec_driver_sql("PRAGMA cache_size=-200000")
        for table, values in rows.items():
            table.create(connection)
            connection.execute(
                table.insert(), [dict(zip(table.c.keys(), row, strict=True)) for row in values]
            )
        for statement in _MULTIPLY:
            connection.exec_driver_sql(statement)
        assert connection.exec_driver_sql("SELECT count(*) FROM observations").scalar() == size + COMPARABLES
    database.close()  # The measured connections are as a user's, with no enlarged cache.


def _near_miss(number: int):
    if number % 2:
        merchant, basket = shop(f"Filial {number}", f"cidade-{number % 50}"), quote()
    else:
        title = ("Açaí 300ml", "Açaí 700ml", "Suco 500ml", "X-Tudo")[number // 2 % 4]
        merchant, basket = shop(f"Loja {number % COMPARABLES}"), quote(1500 + number, title)
    return Buyer().checkout(merchant, basket).observation
