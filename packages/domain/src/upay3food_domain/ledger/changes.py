"""The state machine's changes to a ledger entry, as values. Each is applied under the ledger's lock."""

from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta
from typing import TypeAlias

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.ledger import card_rules, order_rules
from upay3food_domain.ledger.entries import Attempt, AttemptStatus, LedgerEntry
from upay3food_domain.money import Money

LEASE = timedelta(seconds=12)
"""Short, and renewed while the attempt lasts, so that a crash is noticed soon."""
RENEW_SECONDS = LEASE.total_seconds() / 4


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim:
    """Put an attempt in flight, if the entry still lets it go."""

    id: str
    key_hash: str = field(repr=False)
    merchant: str
    destination: str
    total: Money | None

    def applied(self, entry: LedgerEntry, now: datetime) -> LedgerEntry:
        rule = order_rules.booked if order_rules.is_order(entry.injection_ref) else card_rules.claimed
        return rule(entry, self.attempt(now), now)

    def attempt(self, now: datetime) -> Attempt:
        return Attempt(
            id=self.id,
            key_hash=self.key_hash,
            started_at=now,
            lease_until=now + LEASE,
            merchant=self.merchant,
            destination=self.destination,
            total=self.total,
        )


@dataclass(frozen=True, slots=True)
class Block:
    """Note a request that we stopped. A page that keeps resending it adds no more."""

    stopped: Claim
    reason: str

    def applied(self, entry: LedgerEntry, now: datetime) -> LedgerEntry:
        new = replace(self.stopped.attempt(now), standing=AttemptStatus.BLOCKED, refusal=self.reason)
        if entry.attempts and _gist(entry.attempts[-1]) == _gist(new):
            return entry
        return replace(entry, attempts=(*entry.attempts, new))


@dataclass(frozen=True, slots=True)
class NoteUnapproved:
    """Note an order that seems to have gone with no approval. It stays in doubt until it is resolved."""

    order: Claim

    def applied(self, entry: LedgerEntry, now: datetime) -> LedgerEntry:
        new = replace(self.order.attempt(now), standing=AttemptStatus.UNANSWERED)
        return replace(entry, attempts=(*entry.attempts, new))


@dataclass(frozen=True, slots=True)
class Renew:
    """Extend the lease of an attempt that is in flight."""

    attempt_id: str

    def applied(self, entry: LedgerEntry, now: datetime) -> LedgerEntry:
        return card_rules.renewed(entry, self.attempt_id, now + LEASE)


@dataclass(frozen=True, slots=True)
class CardAnswer:
    """Record the outcome of a call to the relay."""

    attempt_id: str
    outcome: RelayOutcome

    def applied(self, entry: LedgerEntry, now: datetime | None = None) -> LedgerEntry:
        return card_rules.answered(entry, self.attempt_id, self.outcome)


Ending: TypeAlias = CardAnswer | order_rules.Conclude
Change: TypeAlias = Claim | Block | Renew | Ending


def _gist(attempt: Attempt) -> tuple[object, ...]:
    return attempt.standing, attempt.refusal, attempt.merchant, attempt.destination, attempt.total
