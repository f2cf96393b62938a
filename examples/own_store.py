"""An observation store of your own, checked by the shipped contract suite. It needs only the domain."""

import json
import threading
from collections.abc import Iterator, Sequence
from datetime import datetime

from upay3food_domain import MarketObservation, ObservationStore, Revision, filing_keys
from upay3food_domain.testing import ObservationStoreContract


class DocumentStore:
    """Keeps each observation as JSON text, as a key-value database would."""

    def __init__(self) -> None:
        self._rows: dict[str, str] = {}
        self._lock = threading.Lock()

    def newest_first(self) -> Iterator[MarketObservation]:
        everything = [MarketObservation.from_dict(json.loads(row)) for row in list(self._rows.values())]
        return iter(sorted(everything, key=lambda one: (one.observed_at, one.id), reverse=True))

    def carts(self, observer_id: str, since: datetime, until: datetime) -> Sequence[MarketObservation]:
        own = (one for one in self.newest_first() if one.observer_id == observer_id)
        return [one for one in own if since <= one.observed_at and one.started_at <= until]

    def revise(self, observer_id: str, since: datetime, until: datetime, decide: Revision) -> None:
        with self._lock:
            if observation := decide(self.carts(observer_id, since, until)):
                self._rows[observation.id] = json.dumps(observation.to_dict())

    def filed_under(
        self,
        keys: Sequence[str],
        *,
        since: datetime | None = None,
        until: datetime | None = None,
        limit: int | None = None,
    ) -> Sequence[MarketObservation]:
        filed = [one for one in self.newest_first() if set(keys) & set(filing_keys(one))]
        filed = [one for one in filed if since is None or since <= one.observed_at]
        return [one for one in filed if until is None or one.observed_at <= until][:limit]

    def forget(self, observation_id: str) -> bool:
        return self._rows.pop(observation_id, None) is not None

    def forget_all(self) -> int:
        return sum(map(self.forget, list(self._rows)))


class TestDocumentStore(ObservationStoreContract):
    def make_store(self) -> ObservationStore:
        return DocumentStore()


if __name__ == "__main__":
    # pytest would collect the class as it is. This runs it with nothing installed.
    tests = [name for name in dir(TestDocumentStore) if name.startswith("test_")]
    for name in tests:
        getattr(TestDocumentStore(), name)()
    print(f"{len(tests)} passed")
