import pytest

from upay3food_domain.testing.authorization_contract import AuthorizationStoreContract
from upay3food_domain.testing.authorizations import InMemoryAuthorizationStore
from upay3food_storage_sql import Database, SqlAuthorizationStore


class TestInMemory(AuthorizationStoreContract):
    def make_store(self):
        return InMemoryAuthorizationStore()


class TestSql(AuthorizationStoreContract):
    @pytest.fixture(autouse=True)
    def _database(self, database_url):
        with Database(database_url) as self.database:
            yield

    def make_store(self):
        return SqlAuthorizationStore(self.database)


def test_a_store_whose_changes_overlap_fails_the_contract():
    class Overlapping(InMemoryAuthorizationStore):
        def change(self, injection_ref, change):
            after = change(self.find(injection_ref))
            return super().change(injection_ref, lambda _: after)

    class Contract(AuthorizationStoreContract):
        def make_store(self):
            return Overlapping()

    def race_often():
        for _ in range(20):
            Contract().test_of_racing_claims_exactly_one_wins()

    with pytest.raises(AssertionError):
        race_often()
