"""The port that keeps purchases, their pictures, and all that the owner has set or approved."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from datetime import date, datetime
from typing import Protocol

from upay3food_domain.purchases.controls import Controls
from upay3food_domain.purchases.purchase import Kind, Purchase, PurchaseState
from upay3food_domain.purchases.rules import Rules


class PurchaseBook(Protocol):
    """The store during one transaction. No read may grow slower with the number of old purchases."""

    def revision(self) -> int:
        """A number that grows with every `put`, `set_rules` and `set_controls`."""

    def find(self, purchase_id: str) -> Purchase | None: ...

    def newest(self, limit: int, before: Purchase | None = None) -> list[Purchase]:
        """By the time of asking and then by id, the last first."""

    def in_state(self, states: Collection[PurchaseState], limit: int) -> list[Purchase]:
        """In the same order."""

    def of_kind(self, kind: Kind, limit: int, state: PurchaseState | None = None) -> list[Purchase]:
        """In the same order."""

    def unfinished(self, limit: int) -> list[Purchase]:
        """Each one that `is_unfinished`, in the same order."""

    def changed_since(self, moment: datetime, merchant: str) -> list[Purchase]:
        """One shop's, in the same order."""

    def count_asked_since(self, moment: datetime) -> int: ...

    def spent_since(self, day: date, currency: str) -> int:
        """The sum of what is `counted` on that day or later."""

    def picture(self, purchase_id: str) -> bytes | None: ...

    def rules(self) -> Rules: ...

    def controls(self) -> Controls: ...

    def accounts(self, merchant: str) -> set[str]:
        """The digests that are pinned for a shop."""

    def has_address(self, digest: str) -> bool:
        """Whether the owner has approved a delivery there."""

    def add_address(self, digest: str) -> None: ...

    def put(self, purchase: Purchase, picture: bytes | None = None) -> None:
        """Add or replace one. Its picture is deleted as soon as it no longer `has_picture`."""

    def set_rules(self, rules: Rules) -> None: ...

    def set_controls(self, controls: Controls) -> None: ...

    def pin(self, merchant: str, digest: str) -> None: ...


class PurchaseStore(Protocol):
    """Keeps the relay's purchases. Any failure is a StorageError."""

    def reading(self) -> AbstractContextManager[PurchaseBook]: ...

    def writing(self) -> AbstractContextManager[PurchaseBook]:
        """One writer at a time, among all threads and processes. It keeps all, durably, or nothing."""
