"""A ledger entry as its owner reads it. It holds nothing that was derived from a request's body."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

from upay3food_domain.money import Money
from upay3food_domain.paying import ledger_table
from upay3food_domain.paying.ledger import Attempt, LedgerEntry, Standing
from upay3food_domain.paying.ledger_table import CardSent, InjectionState
from upay3food_domain.paying.orders.book import is_order

_NO_RELEASE = (
    Standing.BLOCKED,
    Standing.NOT_SENT,
    Standing.REJECTED,
    Standing.REFUSED,
    Standing.ALREADY_RELAYED,
    Standing.RESOLVED_NOT_PAID,
)


@dataclass(frozen=True, slots=True)
class Statement:
    injection_ref: str
    state: InjectionState
    card_sent: CardSent
    attempts: tuple[Attempt, ...]

    @classmethod
    def of(cls, entry: LedgerEntry, now: datetime) -> Self:
        """The repeat of a relayed request is not checked again, so it is shown with the total that was."""
        totals: dict[str, Money | None] = {}
        attempts = []
        for attempt in ledger_table.as_of(entry, now).attempts:
            total = attempt.total
            if attempt.standing is not Standing.BLOCKED:
                total = totals[attempt.key_hash] = total or totals.get(attempt.key_hash)
            attempts.append(replace(attempt, total=total, key_hash=""))
        return cls(
            entry.injection_ref,
            ledger_table.state_of(entry, now),
            ledger_table.card_sent(entry),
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
        releases.sort(key=lambda attempt: attempt.standing is not Standing.RELAYED)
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
