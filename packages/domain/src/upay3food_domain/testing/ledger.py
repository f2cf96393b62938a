"""A ledger in memory."""

import threading
from collections.abc import Callable

from upay3food_domain.ledger.entries import LedgerEntry


class InMemoryLedger:
    """Atomic across threads. It does not outlive its process, so it is for tests."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._entries: dict[str, LedgerEntry] = {}

    def entry(self, injection_ref: str) -> LedgerEntry:
        return self._entries.get(injection_ref, LedgerEntry(injection_ref))

    def entries(self) -> list[LedgerEntry]:
        with self._lock:
            tried = [entry for entry in self._entries.values() if entry.attempts]
        return sorted(tried, key=lambda entry: entry.attempts[-1].started_at, reverse=True)

    def change(self, injection_ref: str, decide: Callable[[LedgerEntry], LedgerEntry]) -> LedgerEntry:
        with self._lock:
            self._entries[injection_ref] = decide(self.entry(injection_ref))
            return self._entries[injection_ref]
