import pytest

from support.own_relay import hang_up, own_relay, scripted_processor
from upay3food_domain.testing.relay_contract import AuthorizedInjection, RelayContract


class TestHttpClientAgainstOurRelay(RelayContract):
    @pytest.fixture(autouse=True)
    def _relay(self, tmp_path):
        with scripted_processor() as self.processor, own_relay(tmp_path, self.processor.origin) as self.relay:
            yield

    def make_relay(self):
        return self.relay.agent

    def authorize(self, merchant):
        granted = self.relay.authorize(merchant=merchant)
        return AuthorizedInjection(
            transaction_id=granted["transaction_id"],
            injection_ref=granted["injection_ref"],
            url=f"{self.processor.origin}/sessions",
            number=granted["placeholder"]["number"],
        )

    def cards_sent(self):
        return len(self.processor.received)

    def silence_the_processor(self):
        self.processor.answer = hang_up
