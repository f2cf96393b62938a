"""What the agent's key can do to purchases. Nothing here approves, but by the owner's own rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

from upay3food_domain.clock import NewId
from upay3food_domain.purchases.pix_codes import PixCodes
from upay3food_domain.purchases.purchase import ASKED_FOR, ID_PREFIX, OPEN, Purchase, PurchaseState
from upay3food_domain.purchases.question import Question, picture_type
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.purchases.register import MAX_OPEN, PurchaseRefused, PurchaseRegister, Transaction
from upay3food_domain.sent import CardSent

LATELY = timedelta(minutes=10)
MAX_WAITING = 50
MAX_ASKED_LATELY = 100


class Asking:
    def __init__(self, register: PurchaseRegister, pix_codes: PixCodes, new_id: NewId) -> None:
        self._register, self._pix_codes, self._new_id = register, pix_codes, new_id

    def ask(self, question: Question, picture: bytes | None = None, *, anew: bool = False) -> Purchase:
        """The purchase that this cart already has, or a new one.

        A cart that was lately denied or ordered is asked for again only `anew`, so that a page's own retries
        never trouble the owner.
        """
        question.ensure_sound()
        if picture is not None:
            picture_type(picture)
        self._register.sweep()
        with self._register.writing() as transaction:
            known = _at_the_shop(transaction, question)
            if same := next((each for each in known if _is_open_to(each, question, transaction)), None):
                return same
            ended = [each for each in known if _lately_ended(each, question, transaction)]
            if not anew and (same := next((e for e in ended if _bars(e, question)), None)):
                return same
            _ensure_no_flood(transaction)
            purchase = self._decided(transaction, question, picture, known, ended)
        self._register.tell(purchase)
        return purchase

    def find(self, purchase_id: str) -> Purchase:
        with self._register.reading() as transaction:
            return transaction.get(purchase_id)

    def cancel(self, purchase_id: str) -> Purchase:
        """One that has ended, or has been used, stays as it is."""
        with self._register.writing() as transaction:
            if (purchase := transaction.get(purchase_id)).state not in OPEN:
                return purchase
            return transaction.keep(purchase.closed(PurchaseState.CANCELLED, transaction.now))

    def claim(self, purchase_id: str, claim: str) -> Purchase:
        """Take the approval's one order. The same `claim` again is the same order."""
        with self._register.writing() as transaction:
            purchase = transaction.get(purchase_id)
            if purchase.order is not CardSent.NO and purchase.order_claim != claim:
                raise PurchaseRefused("already_ordered", "this approval has had its one order")
            if not purchase.is_in_force(transaction.now):
                raise PurchaseRefused("not_approved", f"no approval is in force: it is {purchase.state}")
            if purchase.order is not CardSent.NO:
                return purchase
            return transaction.keep(purchase.order_leaving(claim, transaction.now))

    def report(self, purchase_id: str, claim: str, sent: CardSent, receipt: Receipt | None) -> Purchase:
        """How the claimed order ended. One that was not `sent` leaves the approval good for another."""
        with self._register.writing() as transaction:
            if (before := transaction.get(purchase_id)).order_claim != claim:
                raise PurchaseRefused("not_claimed", "that is not the claim of this purchase's order")
            if (after := before.order_ended(sent, receipt, transaction.now)) == before:
                return before
            transaction.keep(after)
        if sent is not CardSent.NO and (before.state, before.receipt) != (after.state, after.receipt):
            self._register.tell(after)
        return after

    def bank_is_waiting(self, purchase_id: str) -> Purchase:
        return self._note(purchase_id, lambda purchase: replace(purchase, bank_is_waiting=True))

    def offer_pix(self, purchase_id: str, code: str) -> Purchase:
        self._pix_codes.keep(_used(self.find(purchase_id)), code)
        return self._note(purchase_id, lambda purchase: replace(purchase, has_pix=True))

    def _note(self, purchase_id: str, change: Callable[[Purchase], Purchase]) -> Purchase:
        with self._register.writing() as transaction:
            before = _used(transaction.get(purchase_id))
            after = transaction.keep(change(before))
        if after != before:
            self._register.tell(after)
        return after

    def _decided(
        self,
        transaction: Transaction,
        question: Question,
        picture: bytes | None,
        known: list[Purchase],
        ended: list[Purchase],
    ) -> Purchase:
        before = [each for each in known if each.state in OPEN] + ended
        before.sort(key=lambda each: not each.question.is_same_basket(question))
        purchase = Purchase(
            id=ID_PREFIX + self._new_id(),
            question=question,
            asked_at=transaction.now,
            changed_at=transaction.now,
            expires_at=transaction.now + ASKED_FOR,
            earlier_id=before[0].id if before else None,
        )
        waits = [*transaction.book.rules().needs_a_person(question), *transaction.limits_passed(purchase)]
        waits += {"denied_before" if each.state is PurchaseState.DENIED else "repeat" for each in ended}
        if not waits:
            return transaction.approve(purchase, "rule")
        purchase = replace(purchase, waits_because=tuple(sorted(waits)), has_picture=picture is not None)
        transaction.book.put(purchase, picture)
        return purchase


def _at_the_shop(transaction: Transaction, question: Question) -> list[Purchase]:
    """Approved ones come first. One in doubt counts however old it is."""
    found = transaction.book.changed_since(transaction.now - ASKED_FOR, question.merchant)
    found += transaction.book.in_state([PurchaseState.UNKNOWN], MAX_WAITING)
    here = {
        each.id: transaction.current(each) for each in found if each.question.merchant == question.merchant
    }
    return sorted(here.values(), key=lambda each: each.state is not PurchaseState.APPROVED)


def _is_open_to(purchase: Purchase, question: Question, transaction: Transaction) -> bool:
    """A card that has gone, and was not declined, still has its order to come."""
    awaits_its_order = (
        purchase.is_in_force(transaction.now)
        and purchase.order is CardSent.NO
        and purchase.receipt is None
        and (purchase.card_status or 0) < 400
    )
    return (purchase.state in OPEN or awaits_its_order) and purchase.question.covers(question)


def _lately_ended(purchase: Purchase, question: Question, transaction: Transaction) -> bool:
    if not purchase.question.is_same_basket(question):
        return False
    is_recent = transaction.now - purchase.changed_at < LATELY
    if purchase.state is PurchaseState.DENIED:
        return is_recent
    return purchase.state is PurchaseState.UNKNOWN or (purchase.state is PurchaseState.ORDERED and is_recent)


def _bars(ended: Purchase, question: Question) -> bool:
    """Another total is news, as after a coupon or a late fee, unless the order itself has gone."""
    return ended.order is not CardSent.NO or ended.question.total == question.total


def _ensure_no_flood(transaction: Transaction) -> None:
    if len(transaction.book.in_state([PurchaseState.ASKED], MAX_OPEN)) >= MAX_WAITING:
        raise PurchaseRefused("too_many", f"{MAX_WAITING} questions are waiting; cancel some, or wait")
    if transaction.book.count_asked_since(transaction.now - LATELY) >= MAX_ASKED_LATELY:
        raise PurchaseRefused("too_many", f"{MAX_ASKED_LATELY} questions in ten minutes is the most; wait")


def _used(purchase: Purchase) -> Purchase:
    if purchase.state not in (PurchaseState.ORDERED, PurchaseState.UNKNOWN):
        raise PurchaseRefused("not_ordered", "nothing has been ordered under this purchase")
    return purchase
