import pytest

from upay3food_domain.testing.ledger import InMemoryLedger
from upay3food_domain.testing.ledger_contract import LedgerContract
from upay3food_storage_sql import Database, SqlLedger


class TestInMemory(LedgerContract):
    def make_ledger(self):
        return InMemoryLedger()


class TestSql(LedgerContract):
    @pytest.fixture(autouse=True)
    def _open(self, database_url):
        self.database = Database(database_url)
        yield
        self.database.close()

    def make_ledger(self):
        return SqlLedger(self.database)


def test_a_ledger_that_decides_outside_its_lock_fails_the_contract():
    class Careless(InMemoryLedger, LedgerContract):
        def change(self, injection_ref, decide):
            self._entries[injection_ref] = decided = decide(self.entry(injection_ref))
            return decided

        def make_ledger(self):
            return self

    with pytest.raises(AssertionError):
        Careless().test_of_racing_claims_exactly_one_is_in_flight()
