"""The relay as a part of the ledger: an order is booked only once the relay has given it its claim."""

import threading
from collections.abc import Callable
from contextlib import suppress

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.entries import Attempt, AttemptStatus, Ledger, LedgerEntry
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.paying.errands import Withheld
from upay3food_domain.purchases.approver import Approver
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.sent import CardSent

_NO_NEWS = (AttemptStatus.IN_FLIGHT, AttemptStatus.BLOCKED)
_VERDICTS = {AttemptStatus.ORDERED: Verdict.ACCEPTED, AttemptStatus.REJECTED: Verdict.REJECTED}


class ClaimingLedger:
    """One purchase's ledger. Receipts are told from what it holds, so none is lost with a process.

    `status` is that of the shop's last answer, which the ledger does not keep.
    """

    def __init__(self, ledger: Ledger, approvals: Approver, purchase_id: str) -> None:
        self.entry, self.entries = ledger.entry, ledger.entries
        self.status: int | None = None
        self.order_stands = self.owes_news = False
        self._ledger, self._approvals = ledger, approvals
        self._purchase_id, self._ref = purchase_id, order_ref(purchase_id)
        self._in_turn = threading.Lock()
        self._claimed: set[str] = set()
        self._told: set[Attempt] = set()

    def change(self, injection_ref: str, decide: Callable[[LedgerEntry], LedgerEntry]) -> LedgerEntry:
        if injection_ref != self._ref:
            return self._ledger.change(injection_ref, decide)
        before = LedgerEntry(self._ref)

        def noting(entry: LedgerEntry) -> LedgerEntry:
            nonlocal before
            before = entry
            return decide(entry)

        entry = self._ledger.change(injection_ref, noting)
        self.order_stands = card_rules.card_sent(entry) is not CardSent.NO
        if any(each.standing not in _NO_NEWS and each not in self._told for each in entry.attempts):
            self.tell()
        # What is booked beside an order that stands is a part of it, and goes under its claim.
        if card_rules.card_sent(before) is CardSent.NO and self.order_stands:
            for attempt in entry.attempts[len(before.attempts) :]:
                self._claim(attempt)
        return entry

    def tell(self) -> None:
        """Report each ending that the relay has not had, in order. On a failure it still `owes_news`."""
        with self._in_turn:
            self.owes_news = True
            with suppress(Upay3foodError):
                for attempt in self._ledger.entry(self._ref).attempts:
                    if attempt.standing not in _NO_NEWS and attempt not in self._told:
                        self._report(attempt)
                        self._told.add(attempt)
                self.owes_news = False

    def _claim(self, attempt: Attempt) -> None:
        try:
            self._approvals.claim(self._purchase_id, attempt.id)
        except PurchaseRefused as refusal:
            is_spent = refusal.reason == FailureReason.ALREADY_ORDERED
            reason = FailureReason.ALREADY_ORDERED if is_spent else FailureReason.NOT_APPROVED
            raise Withheld(reason, str(refusal)) from None
        except Upay3foodError as error:
            raise Withheld(FailureReason.RELAY_UNREACHABLE, str(error)) from None
        self._claimed.add(attempt.id)

    def _report(self, attempt: Attempt) -> None:
        sent = card_rules.card_sent(LedgerEntry(self._ref, (attempt,)))
        receipt = Receipt(
            verdict=_VERDICTS.get(attempt.standing, Verdict.NOT_SEEN),
            status=self.status if attempt.id in self._claimed else None,
            order_number=attempt.order_number,
            approved_total=attempt.total,
            confirmed_total=attempt.confirmed_total,
        )
        left = sent is not CardSent.NO or attempt.standing is AttemptStatus.REJECTED
        if sent is not CardSent.NO and attempt.id not in self._claimed:
            # The part of the order that had the claim may have come to nothing, and given it back.
            with suppress(PurchaseRefused):
                self._approvals.claim(self._purchase_id, attempt.id)
        # What the relay refuses, such as an attempt that it never gave a claim to, it would refuse again.
        with suppress(PurchaseRefused):
            self._approvals.report(self._purchase_id, attempt.id, sent, receipt if left else None)
