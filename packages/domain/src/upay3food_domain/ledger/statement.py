"""A ledger entry as its owner reads it. It holds nothing that was derived from a request's body."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.card_rules import InjectionState
from upay3food_domain.ledger.entries import Attempt, AttemptStatus, LedgerEntry
from upay3food_domain.ledger.order_rules import is_order
from upay3food_domain.money import Money
from upay3food_domain.sent import CardSent

_NO_RELEASE = (
    AttemptStatus.BLOCKED,
    AttemptStatus.NOT_SENT,
    AttemptStatus.REJECTED,
    AttemptStatus.REFUSED,
    AttemptStatus.ALREADY_RELAYED,
    AttemptStatus.RESOLVED_NOT_PAID,
)


@dataclass(frozen=True, slots=True)
class Statement:
    """One card or order with its attempts, as `upay3food payments` shows it."""

    injection_ref: str
    state: InjectionState
    card_sent: CardSent
    attempts: tuple[Attempt, ...]

    @classmethod
    def of(cls, entry: LedgerEntry, now: datetime) -> Self:
        """The repeat of a relayed request is not checked again, so it is shown with the total that was."""
        totals: dict[str, Money | None] = {}
        attempts = []
        for attempt in card_rules.as_of(entry, now).attempts:
            total = attempt.total
            if attempt.standing is not AttemptStatus.BLOCKED:
                total = totals[attempt.key_hash] = total or totals.get(attempt.key_hash)
            attempts.append(replace(attempt, total=total, key_hash=""))
        return cls(
            entry.injection_ref,
            card_rules.state_of(entry, now),
            card_rules.card_sent(entry),
            tuple(attempts),
        )

    @property
    def is_order(self) -> bool:
        return is_order(self.injection_ref)

    @property
    def in_doubt(self) -> bool:
        return self.state in (InjectionState.UNANSWERED, InjectionState.UNKNOWN)

    def to_dict(self) -> dict[str, Any]:
        """The merchant and the total at the top are those of the call that released the card, if one did."""
        releases = [attempt for attempt in self.attempts if attempt.standing not in _NO_RELEASE]
        releases.sort(key=lambda attempt: attempt.standing is not AttemptStatus.RELAYED)
        sent = {"kind": "card", "state": self.state.value, "card_sent": self.card_sent.value}
        if self.is_order:
            state = "ordered" if self.state is InjectionState.RELAYED else self.state.value
            sent = {"kind": "order", "state": state, "card_sent": "no", "order_sent": self.card_sent.value}
        return {
            "injection_ref": self.injection_ref,
            **sent,
            "in_doubt": self.in_doubt,
            **_what_for(releases[0] if releases else self.attempts[-1]),
            "attempts": [
                {"standing": attempt.standing.value, "refusal": attempt.refusal, **_what_for(attempt)}
                for attempt in self.attempts
            ],
        }


def _what_for(attempt: Attempt) -> dict[str, Any]:
    return {
        "at": attempt.started_at.isoformat(),
        "merchant": attempt.merchant,
        "destination": attempt.destination,
        "total_cents": attempt.total and attempt.total.cents,
        "currency": attempt.total and attempt.total.currency,
        "order_number": attempt.order_number,
        "confirmed_total_cents": attempt.confirmed_total and attempt.confirmed_total.cents,
    }
