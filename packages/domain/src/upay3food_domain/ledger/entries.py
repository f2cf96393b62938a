"""What the ledger remembers of each injection, and the port that keeps it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from enum import StrEnum
from typing import Protocol

from upay3food_domain.money import Money


class AttemptStatus(StrEnum):
    """What is known of one attempt. These values are stored, so they are only ever added to."""

    IN_FLIGHT = "in_flight"
    BLOCKED = "blocked"
    """We stopped the request ourselves, for the reason in `refusal`."""
    NOT_SENT = "not_sent"
    REFUSED = "refused"
    RELAYED = "relayed"
    ALREADY_RELAYED = "already_relayed"
    """Refused, because the card had gone through another call."""
    UNANSWERED = "unanswered"
    UNKNOWN = "unknown"
    SETTLED = "settled"
    """In doubt until a repeat of it showed that the card had gone."""
    ORDERED = "ordered"
    REJECTED = "rejected"
    NOT_SEEN = "not_seen"
    """The order went, and nothing said what became of it."""
    RESOLVED_PAID = "resolved_paid"
    RESOLVED_NOT_PAID = "resolved_not_paid"


@dataclass(frozen=True, slots=True, kw_only=True)
class Attempt:
    """A call to the relay, or an order. `total` was checked for it, and `refusal` is why it did not go."""

    id: str
    key_hash: str = field(repr=False)
    started_at: datetime
    lease_until: datetime
    merchant: str
    destination: str
    total: Money | None = None
    standing: AttemptStatus = AttemptStatus.IN_FLIGHT
    refusal: str | None = None
    order_number: str | None = None
    confirmed_total: Money | None = None


@dataclass(frozen=True, slots=True)
class LedgerEntry:
    """Every try of one injection or order, oldest first. Attempts are added or changed, never removed."""

    injection_ref: str
    attempts: tuple[Attempt, ...] = ()


class Ledger(Protocol):
    """Keeps entries and decides nothing. A ledger that cannot be reached raises `StorageError`."""

    def entry(self, injection_ref: str) -> LedgerEntry:
        """The entry of an injection. One never seen has no attempts."""

    def entries(self) -> list[LedgerEntry]:
        """Every entry that has an attempt, the most recently tried first."""

    def change(self, injection_ref: str, decide: Callable[[LedgerEntry], LedgerEntry]) -> LedgerEntry:
        """Replace an entry with `decide(entry)`, and return the result once it is durable.

        No other change of that injection, from any thread or process, comes between the read and the write.
        If `decide` raises, nothing changes.
        """
