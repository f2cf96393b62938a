"""What every relay must do, as its client sees it."""

import json
from abc import ABC, abstractmethod
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace

from upay3food_domain.cards.wire import RefusalReason, Refused, Relay, Relayed, RelayRequest, Unknown

_MERCHANT = "https://shop.example"


@dataclass(frozen=True, kw_only=True)
class AuthorizedInjection:
    """One unused authorization for `shopify-card-vault`. `url` is where that profile may send the card."""

    transaction_id: str
    injection_ref: str
    url: str
    number: str = field(repr=False)
    month: int = 12
    year: int = 2040
    cvc: str = "123"


class RelayContract(ABC):
    """Subclass it in your tests. The four methods must all speak of one relay, new for each test."""

    @abstractmethod
    def make_relay(self) -> Relay:
        """A client of the relay."""

    @abstractmethod
    def authorize(self, merchant: str) -> AuthorizedInjection:
        """A new, unused authorization for this merchant."""

    @abstractmethod
    def cards_sent(self) -> int:
        """How many requests with the card have reached the processor."""

    @abstractmethod
    def silence_the_processor(self) -> None:
        """From now on the processor takes each request and hangs up. Until then it answers 200."""

    def _relay_and_requests(self, count: int = 2) -> tuple[Relay, list[RelayRequest]]:
        relay, injection = self.make_relay(), self.authorize(_MERCHANT)
        card = {
            "number": injection.number,
            "month": injection.month,
            "year": injection.year,
            "verification_value": injection.cvc,
        }
        return relay, [
            RelayRequest(
                transaction_id=injection.transaction_id,
                injection_ref=injection.injection_ref,
                profile_id="shopify-card-vault",
                page_origin=_MERCHANT,
                method="POST",
                url=injection.url,
                headers={"accept": "application/json", "content-type": "application/json"},
                body=json.dumps({"credit_card": card | {"name": f"João {n}"}}, ensure_ascii=False),
            )
            for n in range(count)
        ]

    def test_an_authorized_request_is_relayed_with_the_processors_answer(self) -> None:
        relay, (request, _) = self._relay_and_requests()
        outcome = relay.send(request)
        assert isinstance(outcome, Relayed)
        assert (outcome.status, self.cards_sent()) == (200, 1)

    def test_the_same_request_again_gets_the_same_answer_and_sends_no_card(self) -> None:
        relay, (request, _) = self._relay_and_requests()
        assert relay.send(request) == relay.send(request)
        assert self.cards_sent() == 1

    def test_another_request_is_refused_once_the_card_has_gone(self) -> None:
        relay, (first, second) = self._relay_and_requests()
        relay.send(first)
        assert relay.send(second) == Refused(RefusalReason.ALREADY_RELAYED)
        assert self.cards_sent() == 1

    def test_an_injection_is_known_only_under_its_own_transaction(self) -> None:
        relay, (request, _) = self._relay_and_requests()
        for stranger in (
            replace(request, injection_ref="inj_0"),
            replace(request, transaction_id="txn 0?#é"),
        ):
            assert relay.send(stranger) == Refused(RefusalReason.UNKNOWN_INJECTION)
        assert self.cards_sent() == 0

    def test_a_refusal_does_not_use_the_authorization_up(self) -> None:
        relay, (request, _) = self._relay_and_requests()
        elsewhere = replace(request, page_origin="https://other.example")
        assert relay.send(elsewhere) == Refused(RefusalReason.MERCHANT_MISMATCH)
        assert self.cards_sent() == 0
        assert isinstance(relay.send(request), Relayed)

    def test_a_processor_that_does_not_answer_leaves_every_request_unknown(self) -> None:
        relay, (first, second) = self._relay_and_requests()
        self.silence_the_processor()
        assert [relay.send(request) for request in (first, first, second)] == [Unknown()] * 3
        assert self.cards_sent() == 1

    def test_racing_requests_send_the_card_once(self) -> None:
        relay, requests = self._relay_and_requests(8)
        with ThreadPoolExecutor(len(requests)) as pool:
            outcomes = list(pool.map(relay.send, requests))
        losers = (Refused(RefusalReason.ALREADY_RELAYED), Refused(RefusalReason.RELAY_IN_PROGRESS))
        assert [type(outcome) for outcome in outcomes if outcome not in losers] == [Relayed]
        assert self.cards_sent() == 1
