from datetime import UTC, datetime
from functools import partial

import pytest

from upay3food_domain import AttemptStatus, Money
from upay3food_domain.ledger.changes import Claim
from upay3food_domain.ledger.order_rules import Conclude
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

    def test_an_orders_receipt_is_kept(self):
        ledger, now = self.make_ledger(), datetime.now(UTC)
        claim = Claim(id="1", key_hash="k", merchant="m", destination="d", total=Money(3298))
        for change in (claim, Conclude("1", AttemptStatus.ORDERED, "#A-17", Money(3788, "USD"))):
            ledger.change("order:lunch", partial(change.applied, now=now))
        [kept] = ledger.entry("order:lunch").attempts
        assert (kept.standing, kept.order_number, kept.confirmed_total) == (
            "ordered",
            "#A-17",
            Money(3788, "USD"),
        )


def test_a_ledger_that_decides_outside_its_lock_fails_the_contract():
    class Careless(InMemoryLedger, LedgerContract):
        def change(self, injection_ref, decide):
            self._entries[injection_ref] = decided = decide(self.entry(injection_ref))
            return decided

        def make_ledger(self):
            return self

    with pytest.raises(AssertionError):
        Careless().test_of_racing_claims_exactly_one_is_in_flight()
