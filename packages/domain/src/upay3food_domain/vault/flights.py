"""This instance's calls to processors, and keeping the store told of them."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from upay3food_domain.clock import Clock
from upay3food_domain.errors import StorageError
from upay3food_domain.vault.authorization import Authorization, AuthorizationState, AuthorizationStore

_WRITERS = 2


@dataclass(slots=True, eq=False)
class Flight:
    """A claim of this instance's. It is kept until how it `ended` has been written."""

    id: str
    injection_ref: str
    ended: AuthorizationState | None = None


class Flights:
    def __init__(self, store: AuthorizationStore, clock: Clock) -> None:
        self._store, self._clock = store, clock
        self._lock = threading.Lock()
        # A crowd of writers would leave the owner, and the renewal of leases, no turn at the store.
        self._turn = threading.Semaphore(_WRITERS)
        self._flights: dict[str, Flight] = {}

    def __contains__(self, flight_id: str) -> bool:
        return flight_id in self._flights

    @contextmanager
    def start(self, flight_id: str, injection_ref: str) -> Iterator[Flight]:
        flight = Flight(flight_id, injection_ref)
        with self._lock:
            self._flights[flight.id] = flight
        try:
            yield flight
        finally:
            if flight.ended is None:
                self._forget(flight)
            else:
                with self._turn:
                    self._report(flight)

    def claim(self, flight: Flight) -> Authorization:
        """What is stored afterwards, which names this flight only if the claim was won."""
        try:
            with self._turn:
                stored = self._store.change(
                    flight.injection_ref, lambda kept: kept.claimed(flight.id, self._clock())
                )
        except StorageError:
            # The write may have been committed all the same, and no card will follow it.
            flight.ended = AuthorizationState.OPEN
            raise
        if stored is None:
            raise StorageError("an authorization was deleted from the database while it was in use")
        return stored

    def renew(self) -> None:
        with self._lock:
            flights = list(self._flights.values())
        for flight in flights:
            self._report(flight)

    def _report(self, flight: Flight) -> None:
        """Write that the flight is alive, or how it ended. What cannot be written now is tried again."""
        ref, ended = flight.injection_ref, flight.ended
        with suppress(StorageError):
            if ended is None:
                self._store.change(ref, lambda stored: stored.renewed(flight.id, self._clock()))
            else:
                self._store.change(ref, lambda stored: stored.landed(flight.id, ended))
                self._forget(flight)

    def _forget(self, flight: Flight) -> None:
        with self._lock:
            if self._flights.get(flight.id) is flight:
                del self._flights[flight.id]
