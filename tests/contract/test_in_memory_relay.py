import pytest

from upay3food_domain.cards.wire import Relayed, Unknown
from upay3food_domain.testing.relay import InMemoryRelay
from upay3food_domain.testing.relay_contract import AuthorizedInjection, RelayContract


class TestInMemory(RelayContract):
    @pytest.fixture(autouse=True)
    def _relay(self):
        self.outcome = Relayed(200, {}, "{}")
        self.relay = InMemoryRelay(lambda request: self.outcome)

    def make_relay(self):
        return self.relay

    def authorize(self, merchant):
        self.relay.authorize("txn_1", "inj_1", merchant=merchant)
        return AuthorizedInjection(
            transaction_id="txn_1", injection_ref="inj_1", url="https://vault.example", number="4242" * 4
        )

    def cards_sent(self):
        return len(self.relay.released)

    def silence_the_processor(self):
        self.outcome = Unknown()
