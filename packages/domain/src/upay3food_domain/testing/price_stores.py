"""The observation, note and menu stores in memory."""

import threading
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from datetime import datetime

from upay3food_domain.prices.filing import filing_keys
from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.stores import Note, NoteRevision, Revision


class InMemoryObservationStore:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._by_id: dict[str, MarketObservation] = {}

    def carts(self, observer_id: str, since: datetime, until: datetime) -> Sequence[MarketObservation]:
        return [
            cart
            for cart in self.newest_first()
            if cart.observer_id == observer_id and cart.observed_at >= since and cart.started_at <= until
        ]

    def revise(self, observer_id: str, since: datetime, until: datetime, decide: Revision) -> None:
        with self._lock:
            if cart := decide(self.carts(observer_id, since, until)):
                self._by_id[cart.id] = cart

    def filed_under(
        self,
        keys: Sequence[str],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Sequence[MarketObservation]:
        return [
            cart
            for cart in self.newest_first()
            if (since or cart.observed_at) <= cart.observed_at <= (until or cart.observed_at)
            and not set(keys).isdisjoint(filing_keys(cart))
        ][:limit]

    def newest_first(self) -> Iterator[MarketObservation]:
        with self._lock:
            return iter(
                sorted(self._by_id.values(), key=lambda cart: (cart.observed_at, cart.id), reverse=True)
            )

    def forget(self, observation_id: str) -> bool:
        with self._lock:
            return self._by_id.pop(observation_id, None) is not None

    def forget_all(self) -> int:
        with self._lock:
            forgotten, self._by_id = self._by_id, {}
            return len(forgotten)


class InMemoryNoteStore:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._kinds: defaultdict[str, dict[str, dict[str, Note]]] = defaultdict(dict)

    def folder(self, kind: str, folder: str) -> Mapping[str, Note]:
        with self._lock:
            return self._kinds[kind].get(folder, {})

    def revise(
        self, kind: str, folder: str, decide: NoteRevision, keys: Collection[str] | None = None
    ) -> None:
        with self._lock:
            notes = self.folder(kind, folder)
            asked = notes if keys is None else {key: notes[key] for key in keys if key in notes}
            revised = {**notes, **decide(asked)}
            self._kinds[kind][folder] = {key: note for key, note in revised.items() if note is not None}

    def every(self, kind: str) -> Iterator[Note]:
        with self._lock:
            return iter([note for folder in self._kinds[kind].values() for note in folder.values()])

    def forget_all(self, kind: str) -> None:
        with self._lock:
            self._kinds.pop(kind, None)

    def wipe(self) -> None:
        pass


class InMemoryMenuStore:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._by_key: dict[str, SeenMenu] = {}

    def remember(self, seen: SeenMenu) -> bool:
        with self._lock:
            if self._by_key.get(seen.key, seen).seen_at > seen.seen_at:
                return False
            self._by_key[seen.key] = seen
            return True

    def kept_since(self, since: datetime) -> Sequence[SeenMenu]:
        with self._lock:
            kept = [seen for seen in self._by_key.values() if seen.kept_from >= since]
        return sorted(kept, key=lambda seen: (seen.seen_at, seen.key), reverse=True)

    def forget_before(self, moment: datetime) -> None:
        with self._lock:
            self._by_key = {key: seen for key, seen in self._by_key.items() if seen.kept_from >= moment}

    def forget_all(self) -> int:
        with self._lock:
            forgotten, self._by_key = self._by_key, {}
            return len(forgotten)
