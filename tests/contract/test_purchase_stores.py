import contextlib

import pytest

from upay3food_domain.testing import InMemoryPurchaseStore, PurchaseStoreContract
from upay3food_storage_sql import Database, SqlPurchaseStore


class TestInMemory(PurchaseStoreContract):
    def make_store(self):
        return InMemoryPurchaseStore()


class ByTurns:
    """Each transaction is another instance's, so that only the database can keep them apart."""

    def __init__(self, database):
        self.reading = SqlPurchaseStore(database).reading
        self.writing = lambda: SqlPurchaseStore(database).writing()


class TestSql(PurchaseStoreContract):
    @pytest.fixture(autouse=True)
    def _database(self, database_url):
        with Database(database_url) as self.database:
            yield

    def make_store(self):
        return ByTurns(self.database)


def test_a_store_whose_writers_overlap_fails_the_contract():
    class Contract(PurchaseStoreContract):
        def make_store(self):
            store = InMemoryPurchaseStore()
            store._lock = contextlib.nullcontext()
            return store

    def race_often():
        for _ in range(20):
            Contract().test_writers_take_turns()

    with pytest.raises(AssertionError):
        race_often()
