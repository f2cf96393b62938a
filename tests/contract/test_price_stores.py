"""The shipped suites against every observation and menu store, and against stores that are broken."""

import pytest

from upay3food_domain.testing import InMemoryNoteStore, NoteStoreContract
from upay3food_domain.testing.menu_store_contract import MenuStoreContract
from upay3food_domain.testing.observation_store_contract import ObservationStoreContract
from upay3food_domain.testing.price_stores import InMemoryMenuStore, InMemoryObservationStore
from upay3food_storage_sql import Database, SqlMenuStore, SqlNoteStore, SqlObservationStore


class InDatabase:
    @pytest.fixture(autouse=True)
    def _database(self, database_url):
        with Database(database_url) as self.database:
            yield


class TestObservationsInMemory(ObservationStoreContract):
    def make_store(self):
        return InMemoryObservationStore()


class TestObservationsInSql(InDatabase, ObservationStoreContract):
    def make_store(self):
        return SqlObservationStore(self.database)


class TestMenusInMemory(MenuStoreContract):
    def make_store(self):
        return InMemoryMenuStore()


class TestMenusInSql(InDatabase, MenuStoreContract):
    def make_store(self):
        return SqlMenuStore(self.database)


class TestNotesInMemory(NoteStoreContract):
    def make_store(self):
        return InMemoryNoteStore()


class TestNotesInSql(InDatabase, NoteStoreContract):
    def make_store(self):
        return SqlNoteStore(self.database)


class NotAtomic(InMemoryObservationStore):
    def revise(self, observer_id, since, until, decide):
        decided = decide(self.carts(observer_id, since, until))
        super().revise(observer_id, since, until, lambda _: decided)


class Timeless(InMemoryObservationStore):
    def filed_under(self, keys, *, since=None, until=None, limit=None):
        return super().filed_under(keys, limit=limit)


@pytest.mark.parametrize(
    ("broken", "rule"),
    [
        (NotAtomic, "test_revisions_at_the_same_time_each_see_the_one_before"),
        (Timeless, "test_a_search_keeps_to_its_period_and_its_limit"),
    ],
)
def test_a_broken_store_fails_the_suite(broken, rule):
    class Suite(ObservationStoreContract):
        def make_store(self):
            return broken()

    with pytest.raises(AssertionError):
        getattr(Suite(), rule)()
