"""The owner's leave to disclose the card once, every way in which it can change, and its store."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from enum import StrEnum
from typing import Any, Protocol

from upay3food_domain.money import Money

LEASE = timedelta(seconds=5)
"""How long a flight counts as alive without word from the instance that makes it."""


class AuthorizationState(StrEnum):
    """Only `open` leads to `sending`, and only a flight that provably sent nothing leads back.

    `relayed` and `cancelled` are dead ends. Only the processor's late answer leads out of `unknown`.
    """

    OPEN = "open"
    SENDING = "sending"
    RELAYED = "relayed"
    UNKNOWN = "unknown"
    CANCELLED = "cancelled"


@dataclass(frozen=True, slots=True, kw_only=True)
class Authorization:
    """Each change returns the authorization untouched where its state does not allow it."""

    injection_ref: str
    transaction_id: str
    profile_id: str
    merchant: str
    max_total: Money | None
    created_at: datetime
    expires_at: datetime
    placeholder_seal: str = field(repr=False)
    account_seal: str | None = field(repr=False)
    keys_seal: str = field(repr=False)
    card_seal: str = field(repr=False)
    state: AuthorizationState = AuthorizationState.OPEN
    flight_id: str | None = None
    lease_until: datetime | None = None

    def is_usable(self, now: datetime) -> bool:
        return self.state is AuthorizationState.OPEN and now < self.expires_at

    def claimed(self, flight_id: str, now: datetime) -> "Authorization":
        if not self.is_usable(now):
            return self
        return replace(self, state=AuthorizationState.SENDING, flight_id=flight_id, lease_until=now + LEASE)

    def renewed(self, flight_id: str, now: datetime) -> "Authorization":
        return replace(self, lease_until=now + LEASE) if self.flight_id == flight_id else self

    def landed(self, flight_id: str, state: AuthorizationState) -> "Authorization":
        """The flight ended as `relayed` or `unknown`, or as `open` if it never connected."""
        # No flight starts after `unknown`, so an answer that comes then is that of the one which lapsed.
        is_late_answer = (self.state, state) == (AuthorizationState.UNKNOWN, AuthorizationState.RELAYED)
        if self.flight_id != flight_id and not is_late_answer:
            return self
        return replace(self, state=state, flight_id=None, lease_until=None)

    def lapsed(self, now: datetime) -> "Authorization":
        """A flight whose instance has fallen silent may or may not have delivered the card."""
        if self.lease_until is None or now < self.lease_until:
            return self
        return replace(self, state=AuthorizationState.UNKNOWN, flight_id=None, lease_until=None)

    def cancelled(self, now: datetime) -> "Authorization":
        """A flight cannot be recalled, but should it never connect, no other may follow it."""
        if self.state is AuthorizationState.SENDING:
            return replace(self.lapsed(now), expires_at=min(now, self.expires_at))
        if self.state is AuthorizationState.OPEN:
            return replace(self, state=AuthorizationState.CANCELLED)
        return self

    def to_dict(self, now: datetime) -> dict[str, Any]:
        """What the owner is shown."""
        state = self.lapsed(now).state
        expired = state is AuthorizationState.OPEN and not self.is_usable(now)
        return {
            "transaction_id": self.transaction_id,
            "injection_ref": self.injection_ref,
            "state": "expired" if expired else state.value,
            "profile_id": self.profile_id,
            "merchant": self.merchant,
            "max_total_cents": self.max_total.cents if self.max_total else None,
            "currency": self.max_total.currency if self.max_total else None,
            "account_pinned": self.account_seal is not None,
            "created_at": self.created_at.isoformat(timespec="seconds"),
            "expires_at": self.expires_at.isoformat(timespec="seconds"),
        }


class AuthorizationStore(Protocol):
    """Keeps authorizations. A write is durable when it returns; a failure is a StorageError."""

    def add(self, authorization: Authorization) -> None:
        """Keep a new one. A reference that is already there is a StorageError."""

    def find(self, injection_ref: str) -> Authorization | None: ...

    def newest(self, limit: int) -> list[Authorization]:
        """The last to be created, newest first."""

    def change(
        self, injection_ref: str, change: Callable[[Authorization], Authorization]
    ) -> Authorization | None:
        """Read, change and write one as a single step, among all threads and processes, and return it."""
