"""The agent's side of the relay: each authorization reaches the processor at most once."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, replace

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
from upay3food_domain.vault.authorization import (
    LEASE,
    Authorization,
    AuthorizationState,
    AuthorizationStore,
)
from upay3food_domain.vault.flights import Flight, Flights
from upay3food_domain.vault.processor import Overdue, Processor, ProcessorRequest
from upay3food_domain.vault.refusal import Refusal
from upay3food_domain.vault.vault import Vault

RENEW_EVERY = LEASE / 5
_LOOKS_PER_LEASE = 25
_REMEMBERED_ANSWERS = 1000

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
        on_late_answer: Callable[[Ruling], None] = lambda _: None,
    ) -> None:
        self._vault, self._store, self._processor = vault, store, processor
        self._clock, self._new_id, self._sleep = clock, new_id, sleep
        self._lock = threading.Lock()
        self._flights = Flights(store, clock)
        self._on_late_answer = on_late_answer
        self._answers: dict[tuple[str, str], Relayed] = {}

    def relay(self, request: RelayRequest) -> Ruling:
        """A StorageError means that this call sent nothing, and that nothing is known of earlier ones."""
        found = self._store.find(request.injection_ref)
        if found is None or found.transaction_id != request.transaction_id:
            return Ruling(Refused(RefusalReason.UNKNOWN_INJECTION), None, "no such reference and transaction")
        while (found := self._settled(found)).is_usable(self._clock()):
            try:
                filled = self._vault.fill(request, found)
            except Refusal as refusal:
                return Ruling(Refused(refusal.reason), found.injection_ref, refusal.cause)
            attempt = self._fly(found, filled, request.idempotency_key)
            if isinstance(attempt, Ruling):
                return attempt
            found = attempt
        return self._spent(found, request.idempotency_key)

    def renew_flights(self) -> None:
        self._flights.renew()

    def _settled(self, seen: Authorization) -> Authorization:
        """Watch another instance's flight until it ends, proves to be alive, or lapses."""
        if seen.flight_id is None or seen.flight_id in self._flights:
            return seen
        # Counted, so that a clock that was set back cannot hold the call for as long.
        for _ in range(_LOOKS_PER_LEASE):
            if seen.lapsed(self._clock()) != seen:
                break
            if (latest := self._store.find(seen.injection_ref) or seen) != seen:
                return latest
            self._sleep(LEASE.total_seconds() / _LOOKS_PER_LEASE)
        return self._store.change(seen.injection_ref, lambda stored: stored.lapsed(self._clock())) or seen

    def _fly(self, found: Authorization, request: ProcessorRequest, key: str) -> Ruling | Authorization:
        """Commit the use, then call the processor. If the claim is lost, return what is stored instead."""
        with self._flights.start(self._new_id(), found.injection_ref) as flight:
            claimed = self._flights.claim(flight)
            if claimed.flight_id != flight.id:
                return claimed
            outcome = self._processor.call(request)
            ruling = self._land(flight, outcome, claimed, key)
        if isinstance(outcome, Overdue):
            outcome.if_answered(lambda answer: self._land_late(flight, answer, claimed, key))
        return ruling

    def _land(
        self, flight: Flight, outcome: Relayed | NotSent | NoAnswer, authorization: Authorization, key: str
    ) -> Ruling:
        ref = authorization.injection_ref
        if isinstance(outcome, NotSent):
            flight.ended = AuthorizationState.OPEN
            return Ruling(Refused(RefusalReason.PROVIDER_UNAVAILABLE), ref, outcome.cause)
        if isinstance(outcome, NoAnswer):
            flight.ended = AuthorizationState.UNKNOWN
            return Ruling(Unknown(), ref, outcome.cause)
        answer = self._vault.mask(outcome, authorization)
        with self._lock:
            self._answers[ref, key] = answer
            if len(self._answers) > _REMEMBERED_ANSWERS:
                del self._answers[next(iter(self._answers))]
        flight.ended = AuthorizationState.RELAYED
        return Ruling(answer, ref, f"the processor answered {answer.status}")

    def _land_late(self, overdue: Flight, answer: Relayed, authorization: Authorization, key: str) -> None:
        with self._flights.start(overdue.id, overdue.injection_ref) as flight:
            ruling = self._land(flight, answer, authorization, key)
        self._on_late_answer(replace(ruling, cause=f"{ruling.cause}, late"))

    def _spent(self, authorization: Authorization, key: str) -> Ruling:
        ref = authorization.injection_ref
        if answer := self._answers.get((ref, key)):
            return Ruling(answer, ref, "the same request again, answered from memory")
        if authorization.state is AuthorizationState.UNKNOWN:
            return Ruling(Unknown(), ref, "an earlier call has no known outcome")
        reason, cause = _REFUSAL_OF_STATE[authorization.state]
        return Ruling(Refused(reason), ref, cause)
