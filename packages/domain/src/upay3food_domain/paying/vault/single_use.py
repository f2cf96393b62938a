"""The agent's side of the relay: each authorization reaches the processor at most once."""

import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import StorageError
from upay3food_domain.paying.vault.authorization import (
    LEASE,
    Authorization,
    AuthorizationState,
    AuthorizationStore,
)
from upay3food_domain.paying.vault.processor import Processor, ProcessorRequest
from upay3food_domain.paying.vault.refusal import Refusal
from upay3food_domain.paying.vault.vault import Vault
from upay3food_domain.paying.wire import (
    NotSent,
    RefusalReason,
    Refused,
    RelayAnswer,
    Relayed,
    RelayRequest,
    Unknown,
)

RENEW_EVERY = LEASE / 5
_LOOK_EVERY = LEASE / 25
_REMEMBERED_ANSWERS = 64

_REFUSAL_OF_STATE = {
    AuthorizationState.OPEN: (RefusalReason.INJECTION_EXPIRED, "its time has run out"),
    AuthorizationState.SENDING: (RefusalReason.RELAY_IN_PROGRESS, "another call is with the processor"),
    AuthorizationState.RELAYED: (RefusalReason.ALREADY_RELAYED, "the card has already gone"),
    AuthorizationState.CANCELLED: (RefusalReason.PAYMENT_RELEASED, "the owner cancelled it"),
}


@dataclass(frozen=True, slots=True)
class Ruling:
    """An answer, and what the owner's log may say of it. The reference is None unless it is one of ours."""

    answer: RelayAnswer
    injection_ref: str | None
    cause: str


class SingleUse:
    """Whoever runs this must call `renew_flights` every `RENEW_EVERY`, from a thread of its own."""

    def __init__(
        self,
        *,
        vault: Vault,
        store: AuthorizationStore,
        processor: Processor,
        clock: Clock,
        new_id: NewId,
        sleep: Callable[[float], None],
    ) -> None:
        self._vault, self._store, self._processor = vault, store, processor
        self._clock, self._new_id, self._sleep = clock, new_id, sleep
        self._lock = threading.Lock()
        self._flights: dict[str, str] = {}
        self._answers: dict[tuple[str, str], Relayed] = {}

    def relay(self, request: RelayRequest) -> Ruling:
        """A StorageError means that this call sent nothing, and that nothing is known of earlier ones."""
        found = self._store.find(request.injection_ref)
        if found is None or found.transaction_id != request.transaction_id:
            return Ruling(Refused(RefusalReason.UNKNOWN_INJECTION), None, "no such reference and transaction")
        try:
            while (found := self._settled(found)).is_usable(self._clock()):
                filled = self._vault.fill(request, found)
                if ruling := self._fly(found, filled, request.idempotency_key):
                    return ruling
                found = self._store.find(found.injection_ref) or found
        except Refusal as refusal:
            return Ruling(Refused(refusal.reason), found.injection_ref, refusal.cause)
        return self._spent(found, request.idempotency_key)

    def renew_flights(self) -> None:
        with self._lock:
            flights = dict(self._flights)
        for flight_id, ref in flights.items():
            with suppress(StorageError):
                self._store.change(ref, partial(self._renewed, flight_id))

    def _renewed(self, flight_id: str, authorization: Authorization) -> Authorization:
        return authorization.renewed(flight_id, self._clock())

    def _settled(self, seen: Authorization) -> Authorization:
        """Watch another instance's flight until it ends, proves to be alive, or lapses."""
        ref, latest = seen.injection_ref, seen
        while latest == seen and seen.flight_id is not None and seen.flight_id not in self._flights:
            if seen.lapsed(self._clock()) != seen:
                return self._store.change(ref, lambda stored: stored.lapsed(self._clock())) or seen
            latest = self._store.find(ref) or seen
            if latest == seen:
                self._sleep(_LOOK_EVERY.total_seconds())
        return latest

    def _fly(self, authorization: Authorization, request: ProcessorRequest, key: str) -> Ruling | None:
        """Commit the use, then call the processor. None if the claim was lost."""
        ref, flight_id = authorization.injection_ref, self._new_id()
        with self._lock:
            self._flights[flight_id] = ref
        try:
            claimed = self._store.change(ref, lambda stored: stored.claimed(flight_id, self._clock()))
            if claimed is None or claimed.flight_id != flight_id:
                return None
            state, ruling = self._call(authorization, request, key)
            # If this cannot be written the lease lapses into `unknown`, and the caller still gets its answer.
            with suppress(StorageError):
                self._store.change(ref, lambda stored: stored.landed(flight_id, state))
            return ruling
        finally:
            with self._lock:
                del self._flights[flight_id]

    def _call(
        self, authorization: Authorization, request: ProcessorRequest, key: str
    ) -> tuple[AuthorizationState, Ruling]:
        ref, outcome = authorization.injection_ref, self._processor.call(request)
        if isinstance(outcome, NotSent):
            refused = Refused(RefusalReason.PROVIDER_UNAVAILABLE)
            return AuthorizationState.OPEN, Ruling(refused, ref, outcome.cause)
        if not isinstance(outcome, Relayed):
            return AuthorizationState.UNKNOWN, Ruling(Unknown(), ref, outcome.cause)
        answer = self._vault.mask(outcome, authorization)
        with self._lock:
            self._answers[ref, key] = answer
            if len(self._answers) > _REMEMBERED_ANSWERS:
                del self._answers[next(iter(self._answers))]
        return AuthorizationState.RELAYED, Ruling(answer, ref, f"the processor answered {answer.status}")

    def _spent(self, authorization: Authorization, key: str) -> Ruling:
        ref = authorization.injection_ref
        if authorization.state is AuthorizationState.UNKNOWN:
            return Ruling(Unknown(), ref, "an earlier call has no known outcome")
        if answer := self._answers.get((ref, key)):
            return Ruling(answer, ref, "the same request again, answered from memory")
        reason, cause = _REFUSAL_OF_STATE[authorization.state]
        return Ruling(Refused(reason), ref, cause)
