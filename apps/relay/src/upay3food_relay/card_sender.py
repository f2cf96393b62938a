"""This instance's calls to processors: making each once, keeping its lease, and answering its repeats."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from upay3food_domain.cards.wire import (
    NoAnswer,
    NotSent,
    RefusalReason,
    Refused,
    RelayAnswer,
    Relayed,
    RelayRequest,
    Unknown,
)
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import StorageError
from upay3food_domain.purchases.card_calls import CardCalls
from upay3food_domain.purchases.purchase import LEASE, Purchase, PurchaseState
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.processor import Overdue, Processor
from upay3food_domain.vault.refusal import Refusal
from upay3food_domain.vault.vault import FilledRequest, Vault
from upay3food_messages import say

RENEW_EVERY = LEASE / 5
_LOOKS_PER_LEASE = 25
_REMEMBERED_ANSWERS = 1000
_WRITERS = 2

log = logging.getLogger("upay3food.relay")


@dataclass(slots=True)
class _Call:
    """It is kept until what it `sent` has been written."""

    id: str
    purchase_id: str
    request_key: str
    sent: CardSent | None = None
    status: int | None = None


class CardSender:
    """Whoever runs this must call `renew_leases` every `RENEW_EVERY`, from a thread of its own."""

    def __init__(
        self,
        *,
        calls: CardCalls,
        vault: Vault,
        processor: Processor,
        clock: Clock,
        new_id: NewId,
        sleep: Callable[[float], None],
    ) -> None:
        self._calls, self._vault, self._processor = calls, vault, processor
        self._clock, self._new_id, self._sleep = clock, new_id, sleep
        self._lock = threading.Lock()
        # A crowd of writers would leave the owner, and the renewal of leases, no turn at the store.
        self._turn = threading.Semaphore(_WRITERS)
        self._running: dict[str, _Call] = {}
        self._answers: dict[tuple[str, str], Relayed] = {}

    def send(self, request: RelayRequest) -> RelayAnswer:
        """A StorageError means that this call sent nothing, and that nothing is known of earlier ones."""
        try:
            while (purchase := self._settled(request)).card is CardSent.NO:
                if answer := self._attempt(purchase, request):
                    return answer
            return self._repeated(purchase, request.idempotency_key)
        except Refusal as refusal:
            # A reference that is not ours is the caller's own text.
            name = "-" if refusal.reason is RefusalReason.UNKNOWN_INJECTION else request.injection_ref
            return _logged(name, Refused(refusal.reason), str(refusal))

    def renew_leases(self) -> None:
        """Also writes any outcome that could not be written before."""
        with self._lock:
            calls = list(self._running.values())
        if alive := [(call.purchase_id, call.id) for call in calls if call.sent is None]:
            with suppress(StorageError):
                self._calls.renew(alive)
        for call in calls:
            self._write_outcome(call)

    def _settled(self, request: RelayRequest) -> Purchase:
        """Watch another instance's call until it ends, proves to be alive, or its lease runs out."""
        names = request.transaction_id, request.injection_ref
        seen = self._calls.find(*names)
        if (call := seen.card_call) is None or call.id in self._running:
            return seen
        # Counted, so that a clock that was set back cannot hold the request for as long.
        for _ in range(_LOOKS_PER_LEASE):
            if self._clock() >= call.lease_until:
                break
            if (latest := self._calls.find(*names)).card_call != call:
                return latest
            self._sleep(LEASE.total_seconds() / _LOOKS_PER_LEASE)
        self._calls.give_up(seen.id, call)
        return self._calls.find(*names)

    def _attempt(self, purchase: Purchase, request: RelayRequest) -> RelayAnswer | None:
        """Commit the use, then call the processor. None if another call was first."""
        filled = self._calls.fill(request, purchase)
        with self._keeping(_Call(self._new_id(), purchase.id, request.idempotency_key)) as call:
            try:
                with self._turn:
                    if not self._calls.begin(purchase, filled, call.id):
                        return None
            except StorageError:
                # The write may have been committed all the same, and no card will follow it.
                call.sent = CardSent.NO
                raise
            answer, cause = self._ended(call, outcome := self._processor.call(filled.request), filled)
        if isinstance(outcome, Overdue):
            outcome.if_answered(lambda late: self._ended_late(call, late, filled))
        return _logged(purchase.id, answer, cause)

    def _ended(
        self, call: _Call, outcome: Relayed | NotSent | NoAnswer, filled: FilledRequest
    ) -> tuple[RelayAnswer, str]:
        if isinstance(outcome, NotSent):
            call.sent = CardSent.NO
            return Refused(RefusalReason.PROVIDER_UNAVAILABLE), outcome.cause
        if isinstance(outcome, NoAnswer):
            call.sent = CardSent.MAYBE
            return Unknown(), outcome.cause
        answer = self._vault.mask(outcome, filled.profile)
        with self._lock:
            self._answers[call.purchase_id, call.request_key] = answer
            if len(self._answers) > _REMEMBERED_ANSWERS:
                del self._answers[next(iter(self._answers))]
        call.status, call.sent = answer.status, CardSent.YES
        return answer, say("processor.answered", status=answer.status)

    def _ended_late(self, overdue: _Call, outcome: Relayed, filled: FilledRequest) -> None:
        with self._keeping(_Call(overdue.id, overdue.purchase_id, overdue.request_key)) as call:
            answer, cause = self._ended(call, outcome, filled)
        _logged(call.purchase_id, answer, say("processor.answered_late", cause=cause))

    def _repeated(self, purchase: Purchase, key: str) -> RelayAnswer:
        if answer := self._answers.get((purchase.id, key)):
            return _logged(purchase.id, answer, say("vault.answered_from_memory"))
        if purchase.card_call:
            raise Refusal(RefusalReason.RELAY_IN_PROGRESS, "vault.call_in_progress")
        if purchase.card is CardSent.YES or purchase.state is PurchaseState.ORDERED:
            raise Refusal(RefusalReason.ALREADY_RELAYED, "vault.card_has_gone")
        if purchase.state is PurchaseState.CANCELLED:
            raise Refusal(RefusalReason.PAYMENT_RELEASED, "vault.resolved_not_paid")
        return _logged(purchase.id, Unknown(), say("vault.earlier_call_unknown"))

    @contextmanager
    def _keeping(self, call: _Call) -> Iterator[_Call]:
        with self._lock:
            self._running[call.id] = call
        try:
            yield call
        finally:
            if call.sent is None:
                self._forget(call)
            else:
                with self._turn:
                    self._write_outcome(call)

    def _write_outcome(self, call: _Call) -> None:
        if call.sent is not None:
            with suppress(StorageError):
                self._calls.end(call.purchase_id, call.id, call.sent, call.status)
                self._forget(call)

    def _forget(self, call: _Call) -> None:
        with self._lock:
            if self._running.get(call.id) is call:
                del self._running[call.id]


def _logged(name: str, answer: RelayAnswer, cause: str) -> RelayAnswer:
    reason = answer.reason if isinstance(answer, Refused) else None
    log.info(say(f"log.card.{type(answer).__name__.lower()}", purchase=name, reason=reason, cause=cause))
    return answer
