"""Purchases kept in memory."""

import copy
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import date, datetime

from upay3food_domain.purchases.controls import Controls
from upay3food_domain.purchases.purchase import Kind, Purchase, PurchaseState
from upay3food_domain.purchases.rules import Rules


class _Book:
    def __init__(self) -> None:
        self._revision, self._rules, self._controls = 0, Rules(), Controls()
        self._purchases: dict[str, Purchase] = {}
        self._pictures: dict[str, bytes | None] = {}
        self._pins: frozenset[tuple[str, str]] = frozenset()
        self._addresses: frozenset[str] = frozenset()

    def revision(self) -> int:
        return self._revision

    def find(self, purchase_id: str) -> Purchase | None:
        return self._purchases.get(purchase_id)

    def newest(self, limit: int, before: Purchase | None = None) -> list[Purchase]:
        return [each for each in self._all() if before is None or _place(each) < _place(before)][:limit]

    def in_state(self, states: Collection[PurchaseState], limit: int) -> list[Purchase]:
        return [each for each in self._all() if each.state in states][:limit]

    def of_kind(self, kind: Kind, limit: int, state: PurchaseState | None = None) -> list[Purchase]:
        return [each for each in self._all() if each.kind is kind and state in (None, each.state)][:limit]

    def unfinished(self, limit: int) -> list[Purchase]:
        return [each for each in self._all() if each.is_unfinished][:limit]

    def changed_since(self, moment: datetime, merchant: str) -> list[Purchase]:
        return [
            each for each in self._all() if each.changed_at >= moment and each.question.merchant == merchant
        ]

    def count_asked_since(self, moment: datetime) -> int:
        return sum(each.asked_at >= moment for each in self._all())

    def spent_since(self, day: date, currency: str) -> int:
        counted = (each.counted for each in self._all() if each.counted_on and each.counted_on >= day)
        return sum(amount.cents for amount in counted if amount and amount.currency == currency)

    def picture(self, purchase_id: str) -> bytes | None:
        return self._pictures.get(purchase_id)

    def rules(self) -> Rules:
        return self._rules

    def controls(self) -> Controls:
        return self._controls

    def accounts(self, merchant: str) -> set[str]:
        return {digest for shop, digest in self._pins if shop == merchant}

    def has_address(self, digest: str) -> bool:
        return digest in self._addresses

    def add_address(self, digest: str) -> None:
        self._addresses |= {digest}

    def put(self, purchase: Purchase, picture: bytes | None = None) -> None:
        kept = (picture or self.picture(purchase.id)) if purchase.has_picture else None
        self._pictures = self._pictures | {purchase.id: kept}
        self._purchases = self._purchases | {purchase.id: purchase}
        self._revision += 1

    def set_rules(self, rules: Rules) -> None:
        self._rules = rules
        self._revision += 1

    def set_controls(self, controls: Controls) -> None:
        self._controls = controls
        self._revision += 1

    def pin(self, merchant: str, digest: str) -> None:
        self._pins |= {(merchant, digest)}

    def _all(self) -> list[Purchase]:
        return sorted(self._purchases.values(), key=_place, reverse=True)


class InMemoryPurchaseStore:
    """A book replaces its parts and never changes them, so a shallow copy is a transaction."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._book = _Book()

    @contextmanager
    def reading(self) -> Iterator[_Book]:
        yield self._book

    @contextmanager
    def writing(self) -> Iterator[_Book]:
        with self._lock:
            yield (draft := copy.copy(self._book))
            self._book = draft


def _place(purchase: Purchase) -> tuple[datetime, str]:
    return purchase.asked_at, purchase.id
