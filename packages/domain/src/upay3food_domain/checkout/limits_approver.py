"""Approval with no owner to ask: the caller's limits, or an authorization, approve a single purchase."""

from dataclasses import replace
from datetime import timedelta

from upay3food_domain.checkout.payment import Payment
from upay3food_domain.ledger import card_rules
from upay3food_domain.ledger.changes import Claim, NoteUnapproved
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.purchases.approver import RelayInfo
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent


class LimitsApprover:
    """An `Approver` for that one purchase. It has no state: the ledger says whether the purchase is used."""

    def __init__(self, payment: Payment) -> None:
        self._payment, approval = payment, payment.approval
        self.purchase = Purchase(
            id=payment.purchase,
            question=Question(approval.merchant or "", None, Proof.NONE),
            state=PurchaseState.APPROVED,
            ceiling=approval.expected_total or approval.max_total,
            asked_at=(now := payment.clock()),
            changed_at=now,
            expires_at=now + timedelta(days=365),
        )

    def relay_info(self) -> RelayInfo:
        return RelayInfo(page_url="", page_hosts=())

    def ask(self, question: Question, picture: bytes | None = None, *, anew: bool = False) -> Purchase:
        if objection := self._payment.approval.objection_to(question):
            raise PurchaseRefused(objection, f"failure.{objection}")
        return replace(self.purchase, question=question)

    def find(self, purchase_id: str, *, unless: PurchaseState | None = None, wait: float = 0) -> Purchase:
        entry = self._payment.ledger.entry(order_ref(purchase_id))
        in_doubt = any(card_rules.is_in_doubt(attempt) for attempt in entry.attempts)
        return replace(self.purchase, state=PurchaseState.UNKNOWN) if in_doubt else self.purchase

    def report_unapproved(
        self, question: Question, picture: bytes | None, receipt: Receipt | None
    ) -> Purchase:
        payment, shop, total = self._payment, question.merchant, receipt.confirmed_total if receipt else None
        note = NoteUnapproved(
            Claim(id=payment.new_id(), key_hash="", merchant=shop, destination=shop, total=total)
        )
        if not payment.dry_run:
            payment.ledger.change(
                order_ref(payment.purchase), lambda entry: note.applied(entry, payment.clock())
            )
        return replace(self.purchase, state=PurchaseState.UNKNOWN)

    def cancel(self, purchase_id: str) -> Purchase:
        raise PurchaseRefused("no_such_purchase", "checkout.cannot_cancel")

    def claim(self, purchase_id: str, claim: str) -> Purchase:
        return self.purchase

    def report(self, purchase_id: str, claim: str, sent: CardSent, receipt: Receipt | None) -> Purchase:
        return self.purchase

    def bank_is_waiting(self, purchase_id: str) -> Purchase:
        return self.purchase

    def offer_pix(self, purchase_id: str, code: str) -> Purchase:
        return self.purchase
