"""What one process knows of the ledger, which can be slow, broken, or answer out of order."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.changes import Ending
from upay3food_domain.ledger.entries import AttemptStatus, LedgerEntry
from upay3food_domain.ledger.order_rules import is_order
from upay3food_domain.sent import CardSent


@dataclass(frozen=True, slots=True)
class LedgerCache:
    """The ledger's entries as this process last knew them."""

    entries: Mapping[str, LedgerEntry] = field(default_factory=dict)
    endings: Mapping[str, Ending] = field(default_factory=dict)
    """How this process's own attempts ended, whether or not the ledger has heard."""
    gone: frozenset[str] = frozenset()
    """Nothing that is read later can unsend these cards."""

    def entry(self, ref: str) -> LedgerEntry:
        return self.entries.get(ref) or LedgerEntry(ref)

    def sent(self, ref: str) -> CardSent:
        return CardSent.YES if ref in self.gone else card_rules.card_sent(self.entry(ref))

    def having_seen(self, entry: LedgerEntry) -> Self:
        for attempt in entry.attempts:
            # Another process writes an attempt off as unanswered once its lease has run out.
            if (
                attempt.standing in (AttemptStatus.IN_FLIGHT, AttemptStatus.UNANSWERED)
                and attempt.id in self.endings
            ):
                entry = self.endings[attempt.id].applied(entry)
        ref = entry.injection_ref
        has_gone = card_rules.card_sent(entry) is CardSent.YES and not is_order(ref)
        gone = self.gone | {ref} if has_gone else self.gone
        # Attempts are never removed, so a shorter entry is a read that a claim has overtaken.
        if len(entry.attempts) < len(self.entry(ref).attempts):
            return replace(self, gone=gone)
        return replace(self, entries={**self.entries, ref: entry}, gone=gone)

    def having_ended(self, ref: str, ending: Ending) -> Self:
        told = replace(self, endings={**self.endings, ending.attempt_id: ending})
        return told.having_seen(ending.applied(self.entry(ref)))
