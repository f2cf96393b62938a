"""Orders in the ledger. An approval has one entry, which takes one order that was not rejected."""

from dataclasses import dataclass, field, replace
from datetime import datetime

from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.entries import Attempt, AttemptStatus, LedgerEntry
from upay3food_domain.money import Money
from upay3food_domain.sent import CardSent

_PREFIX = "order:"
_OPEN_TO_NEWS = (AttemptStatus.IN_FLIGHT, AttemptStatus.UNANSWERED, AttemptStatus.NOT_SEEN)
_PLACED_NOTHING = (
    AttemptStatus.BLOCKED,
    AttemptStatus.NOT_SENT,
    AttemptStatus.REJECTED,
    AttemptStatus.RESOLVED_NOT_PAID,
)


def order_ref(purchase: str) -> str:
    """The entry of a purchase's order. A card's purchase is named by its injection."""
    return _PREFIX + purchase


def is_order(ref: str) -> bool:
    return ref.startswith(_PREFIX)


def bar_to_ordering(entry: LedgerEntry, now: datetime) -> FailureReason | None:
    if card_rules.card_sent(entry) is CardSent.NO:
        return None
    in_doubt = card_rules.state_of(entry, now) is card_rules.InjectionState.UNANSWERED
    return FailureReason.UNKNOWN if in_doubt else FailureReason.ALREADY_ORDERED


def booked(entry: LedgerEntry, attempt: Attempt, now: datetime) -> LedgerEntry:
    return entry if bar_to_ordering(entry, now) else replace(entry, attempts=(*entry.attempts, attempt))


def still_stands(entry: LedgerEntry, attempt_id: str) -> bool:
    """False once a person has said that the order was not placed."""
    return not any(
        a.id == attempt_id and a.standing is AttemptStatus.RESOLVED_NOT_PAID for a in entry.attempts
    )


def was_sent(entry: LedgerEntry, key_hash: str) -> bool:
    """Whether this very request placed the entry's order, or may have."""
    return any(a.key_hash == key_hash and a.standing not in _PLACED_NOTHING for a in entry.attempts)


@dataclass(frozen=True, slots=True)
class Conclude:
    """How an order ended. `key_hash` is that of the request which a reload would send again."""

    attempt_id: str
    standing: AttemptStatus
    order_number: str | None = None
    confirmed_total: Money | None = None
    key_hash: str | None = field(default=None, repr=False)

    def applied(self, entry: LedgerEntry, now: datetime | None = None) -> LedgerEntry:
        return replace(entry, attempts=tuple(map(self._told, entry.attempts)))

    def _told(self, attempt: Attempt) -> Attempt:
        is_news = attempt.standing in _OPEN_TO_NEWS or self.standing is AttemptStatus.ORDERED
        if attempt.id != self.attempt_id or not is_news:
            return attempt
        return replace(
            attempt,
            standing=self.standing,
            order_number=self.order_number,
            confirmed_total=self.confirmed_total,
            key_hash=self.key_hash or attempt.key_hash,
        )
