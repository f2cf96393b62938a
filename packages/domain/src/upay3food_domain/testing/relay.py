"""A relay in memory, with no card and no processor."""

import threading
from collections.abc import Callable

from upay3food_domain.cards.wire import RefusalReason, Refused, Relayed, RelayOutcome, RelayRequest, Unknown

Processor = Callable[[RelayRequest], RelayOutcome]


def _accept(request: RelayRequest) -> RelayOutcome:
    return Relayed(200, {"content-type": "application/json"}, '{"id": "tok_test"}')


class InMemoryRelay:
    """Uses each authorized injection once, as a real relay does.

    `processor` gives the outcome of each request that gets that far. `calls` holds every request that the
    relay received, and `released` those for which a real relay would have sent the card.
    """

    def __init__(self, processor: Processor = _accept) -> None:
        self.calls: list[RelayRequest] = []
        self.released: list[RelayRequest] = []
        self._processor = processor
        self._lock = threading.Lock()
        self._merchants: dict[tuple[str, str], str | None] = {}
        self._used: dict[str, tuple[str, RelayOutcome]] = {}

    def authorize(self, transaction_id: str, injection_ref: str, *, merchant: str | None = None) -> None:
        self._merchants[transaction_id, injection_ref] = merchant

    def send(self, request: RelayRequest) -> RelayOutcome:
        ref, key = request.injection_ref, request.idempotency_key
        with self._lock:
            self.calls.append(request)
            if (answer := self._without_the_processor(request)) is not None:
                return answer
            self._used[ref] = (key, Refused(RefusalReason.RELAY_IN_PROGRESS.value))
        outcome = self._processor(request)
        with self._lock:
            if isinstance(outcome, Relayed | Unknown):
                self._used[ref] = (key, outcome)
                self.released.append(request)
            else:
                del self._used[ref]
        return outcome

    def _without_the_processor(self, request: RelayRequest) -> RelayOutcome | None:
        injection = (request.transaction_id, request.injection_ref)
        if injection not in self._merchants:
            return Refused(RefusalReason.UNKNOWN_INJECTION.value)
        if self._merchants[injection] not in (None, request.page_origin):
            return Refused(RefusalReason.MERCHANT_MISMATCH.value)
        key, outcome = self._used.get(request.injection_ref, (None, None))
        if isinstance(outcome, Relayed) and key != request.idempotency_key:
            return Refused(RefusalReason.ALREADY_RELAYED.value)
        return outcome
