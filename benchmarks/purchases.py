"""How soon an approval reaches a waiting agent, and the owner's page with a long history.

Each relay is `relay serve` in its own process. With PostgreSQL, the agent waits at one instance and the owner
approves at another. The history is all of this month, at one shop. The page's time is that of the one request
which brings all that it shows.
"""

import contextlib
import statistics
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from random import Random

import httpx
from sqlalchemy import insert

from benchmarks.measuring import Row, interleaved
from support.own_relay import KEYS, OWNER_KEY, refusing_origin, relay_process
from support.postgres import create_database, serve_postgres
from support.purchases import question, receipt
from upay3food_domain.purchases.documents import stored_document
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.sending import order_ended
from upay3food_domain.sent import CardSent
from upay3food_storage_sql import Database, SqlPurchaseStore
from upay3food_storage_sql.documents import dump
from upay3food_storage_sql.purchase_tables import purchases

_APPROVALS = 30


def measure() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as home, contextlib.contextmanager(serve_postgres)() as server:
        databases = {
            "SQLite": [f"sqlite:///{home}/{size}.sqlite3" for size in ("long", "short")],
            "PostgreSQL": [create_database(server) for _ in range(2)],
        }
        for name, (long, short) in databases.items():
            _fill(long, 100_000)
            _fill(short, 100)
            with _relay(home, long) as one, _relay(home, short) as other:
                yield _page(name, one, other)
                with _relay(home, long) if name == "PostgreSQL" else contextlib.nullcontext(one) as second:
                    yield from _approvals(name, one, second)


@contextlib.contextmanager
def _relay(home: str, url: str):
    env = {**KEYS, "UPAY3FOOD_HOME": home, "UPAY3FOOD_DATABASE_URL": url}
    with refusing_origin() as processor, relay_process(processor, env=env) as relay:
        threading.Thread(target=relay.process.stderr.read, daemon=True).start()
        yield relay


def _fill(url: str, count: int) -> None:
    last = datetime.now(UTC) - timedelta(hours=2)
    asked = Purchase(id="pur_last", question=question(), asked_at=last, changed_at=last, expires_at=last)
    ordered = order_ended(asked.approved("rule", last, last.date(), ""), CardSent.YES, receipt(), last)
    rows = []
    for n in range(1, count):
        at = last - timedelta(milliseconds=n)
        document = dump(stored_document(replace(ordered, id=f"pur_{n}", asked_at=at, changed_at=at)))
        where = {"id": f"pur_{n}", "state": "ordered", "merchant": ordered.question.merchant}
        rows.append({**where, "asked_at": at, "changed_at": at, "document": document})
    with Database(url) as database:
        with database.writing(lock="purchases") as connection:
            connection.execute(insert(purchases), rows)
            if url.startswith("postgres"):
                connection.exec_driver_sql("ANALYZE")
        with SqlPurchaseStore(database).writing() as book:
            book.put(ordered)


def _page(name: str, long, short) -> Row:
    with httpx.Client(trust_env=False, headers={"x-api-key": OWNER_KEY}) as client:

        def load(relay):
            assert len(client.get(f"{relay.url}/v1/overview").json()["purchases"]) == 20

        took = interleaved({"long": lambda: load(long), "short": lambda: load(short)}, 200)
    work = f"The owner's page with 100,000 purchases, {name}"
    return Row(work, "the same with 100", took["long"], took["short"], "ms", 1.2)


def _approvals(name: str, agents, owners) -> Iterator[Row]:
    agent, owner, random, times = agents.agent, owners.owner, Random(1), []

    def wait(purchase_id: str) -> float:
        assert agent.find(purchase_id, unless=PurchaseState.ASKED, wait=30).state == "approved"
        return time.perf_counter()

    with ThreadPoolExecutor(1) as pool:
        for n in range(_APPROVALS):
            waiting = pool.submit(wait, asked := agent.ask(question(f"item {n}")).id)
            time.sleep(random.uniform(0.1, 0.2))
            start = time.perf_counter()
            owner.approve(asked)
            times.append((waiting.result() - start) * 1000)
    work = f"From an approval to the waiting agent, {name}"
    yield Row(work, "", statistics.median(times), None, "ms", 200)
    yield Row(f"{work}: the slowest of {_APPROVALS}", "", max(times), None, "ms", None)
