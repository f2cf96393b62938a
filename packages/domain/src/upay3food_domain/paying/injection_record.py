"""One injection's line in the ledger, as one process reads and writes it."""

import contextlib
import threading
from collections.abc import Callable
from datetime import timedelta

from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.money import Money
from upay3food_domain.paying import retries
from upay3food_domain.paying.ledger import Attempt, Ledger, LedgerEntry
from upay3food_domain.paying.retries import CardSent, Move
from upay3food_domain.paying.wire import RelayOutcome

LEASE = timedelta(seconds=12)
"""Short, and renewed while the call lasts, so that a crash is noticed soon."""


class InjectionRecord:
    """Applies the table through the `Ledger` port, and remembers what it saw for when the ledger fails."""

    def __init__(
        self, ledger: Ledger, injection_ref: str, secret: bytes, clock: Clock, new_id: NewId
    ) -> None:
        if not secret:
            raise InvalidInput("the ledger's secret is empty")
        self._ledger = ledger
        self._ref = injection_ref
        self._secret = secret
        self._clock = clock
        self._new_id = new_id
        self._gone = threading.Event()
        self._seeing = threading.Lock()
        self._last = LedgerEntry(injection_ref)
        self._read()

    def hash_of(self, idempotency_key: str) -> str:
        return retries.keyed_hash(self._secret, idempotency_key)

    def ask(self, key_hash: str) -> tuple[Move, bool]:
        """The move for this key, and whether the key has been relayed."""
        entry = self._read()
        return retries.next_move(entry, key_hash, self._clock()), retries.was_relayed(entry, key_hash)

    def claim(self, key_hash: str, *, merchant: str, destination: str, total: Money | None) -> str | None:
        """Put a call in flight and return its id, or None if the table no longer lets it go."""
        attempt_id = self._new_id()

        def decide(entry: LedgerEntry) -> LedgerEntry:
            now = self._clock()
            attempt = Attempt(
                id=attempt_id,
                key_hash=key_hash,
                started_at=now,
                lease_until=now + LEASE,
                merchant=merchant,
                destination=destination,
                total=total,
            )
            return retries.claimed(entry, attempt, now)

        return attempt_id if any(a.id == attempt_id for a in self._change(decide).attempts) else None

    def renew(self, attempt_id: str) -> None:
        # A lease that cannot be renewed runs out into doubt, which is safe.
        with contextlib.suppress(StorageError):
            self._change(lambda entry: retries.renewed(entry, attempt_id, self._clock() + LEASE))

    def record(self, attempt_id: str, outcome: RelayOutcome) -> None:
        # This process knows that the card has gone even if the ledger then cannot be written.
        self._saw(retries.answered(self._last, attempt_id, outcome))
        self._change(lambda entry: retries.answered(entry, attempt_id, outcome))

    def card_sent(self) -> CardSent:
        if self._gone.is_set():
            return CardSent.YES
        try:
            return retries.card_sent(self._read())
        except StorageError:
            return retries.card_sent(self._last)

    def _read(self) -> LedgerEntry:
        return self._saw(self._ledger.entry(self._ref))

    def _change(self, decide: Callable[[LedgerEntry], LedgerEntry]) -> LedgerEntry:
        return self._saw(self._ledger.change(self._ref, decide))

    def _saw(self, entry: LedgerEntry) -> LedgerEntry:
        # Attempts are never removed, so a shorter entry is a read that a claim has overtaken.
        with self._seeing:
            if len(entry.attempts) >= len(self._last.attempts):
                self._last = entry
        if retries.card_sent(entry) is CardSent.YES:
            self._gone.set()
        return entry
