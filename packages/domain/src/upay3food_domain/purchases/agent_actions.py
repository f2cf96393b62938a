"""What the agent's key can do to purchases. Nothing here approves, but by the owner's own rules."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime

from upay3food_domain.clock import NewId
from upay3food_domain.purchases import approving, earlier_purchases, sending, unapproved_orders
from upay3food_domain.purchases.picture import picture_type
from upay3food_domain.purchases.pix_codes import with_pix
from upay3food_domain.purchases.purchase import ASKED_FOR, ID_PREFIX, OPEN, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.purchases.register import (
    MAX_OPEN,
    RECENT,
    NoSuchPurchase,
    PurchaseRefused,
    PurchaseRegister,
    Transaction,
)
from upay3food_domain.sent import CardSent

MAX_WAITING = 50
MAX_ASKED_RECENTLY = 100


class AgentActions:
    """The relay's operations for the agent's key."""

    def __init__(self, register: PurchaseRegister, new_id: NewId) -> None:
        self._register, self._new_id = register, new_id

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
            transaction.ensure_not_paused()
            known = earlier_purchases.at_the_shop(transaction, question)
            if same := next(
                (each for each in known if earlier_purchases.can_serve(each, question, transaction)), None
            ):
                return earlier_purchases.completed(transaction, same, question)
            ended = [each for each in known if earlier_purchases.recently_ended(each, question, transaction)]
            if not anew and (
                same := next((e for e in ended if earlier_purchases.is_retried_by(e, question)), None)
            ):
                return same
            _ensure_no_flood(transaction)
            return self._new_purchase(transaction, question, picture, known, ended)

    def find(self, purchase_id: str) -> Purchase:
        with self._register.reading() as transaction:
            return _get(transaction, purchase_id)

    def cancel(self, purchase_id: str) -> Purchase:
        """One that has ended, or has been used, stays as it is."""
        with self._register.writing() as transaction:
            if (purchase := _get(transaction, purchase_id)).state not in OPEN:
                return purchase
            return transaction.save(purchase.closed(PurchaseState.CANCELLED, transaction.now))

    def claim(self, purchase_id: str, claim: str) -> Purchase:
        """Take the approval's one order. The same `claim` again is the same order."""
        with self._register.writing() as transaction:
            purchase = _get(transaction, purchase_id)
            transaction.ensure_not_paused()
            if purchase.order is not CardSent.NO and purchase.order_claim != claim:
                raise PurchaseRefused("already_ordered", "purchase.already_ordered")
            if not purchase.is_in_force(transaction.now):
                raise PurchaseRefused("not_approved", "purchase.not_in_force", state=purchase.state.message)
            if purchase.order is not CardSent.NO:
                return purchase
            return transaction.save(sending.order_leaving(purchase, claim, transaction.now))

    def report(self, purchase_id: str, claim: str, sent: CardSent, receipt: Receipt | None) -> Purchase:
        """How the claimed order ended. One that was not `sent` leaves the approval good for another."""
        with self._register.writing() as transaction:
            if (before := _get(transaction, purchase_id)).order_claim != claim:
                raise PurchaseRefused("not_claimed", "purchase.other_claim")
            after = sending.order_ended(before, sent, receipt, transaction.now)
            return before if after == before else transaction.save(after)

    def report_unapproved(
        self, question: Question, picture: bytes | None, receipt: Receipt | None
    ) -> Purchase:
        question.ensure_sound()
        if picture is not None:
            picture_type(picture)
        with self._register.writing() as transaction:
            if known := unapproved_orders.already_reported(transaction, question, receipt):
                return known
            name = ID_PREFIX + self._new_id()
            return unapproved_orders.record(transaction, name, question, picture, receipt)

    def bank_is_waiting(self, purchase_id: str) -> Purchase:
        return self._note(purchase_id, lambda used, _: replace(used, bank_is_waiting=not used.said_paid))

    def offer_pix(self, purchase_id: str, code: str) -> Purchase:
        return self._note(purchase_id, lambda used, now: with_pix(used, code, now))

    def _note(self, purchase_id: str, change: Callable[[Purchase, datetime], Purchase]) -> Purchase:
        with self._register.writing() as transaction:
            return transaction.save(change(_used(_get(transaction, purchase_id)), transaction.now))

    def _new_purchase(
        self,
        transaction: Transaction,
        question: Question,
        picture: bytes | None,
        known: list[Purchase],
        ended: list[Purchase],
    ) -> Purchase:
        before = [each for each in known if each.state in OPEN or each.awaits_order] + ended
        before.sort(key=lambda each: not each.question.is_same_basket(question))
        purchase = Purchase(
            id=ID_PREFIX + self._new_id(),
            question=question,
            asked_at=transaction.now,
            changed_at=transaction.now,
            expires_at=transaction.now + ASKED_FOR,
            earlier_id=before[0].id if before else None,
            changes=earlier_purchases.changes(before[0].question, question) if before else (),
        )
        waits = [*transaction.rules.needs_a_person(question), *approving.limits_passed(transaction, purchase)]
        waits += {why for each in known if (why := _why_it_waits_after(each, purchase, ended))}
        if (
            not waits
            and (address := question.terms.address_digest)
            and not transaction.book.has_address(address)
        ):
            waits = ["new_address"]
        if not waits:
            return approving.approve(transaction, purchase, "rule")
        purchase = replace(purchase, waits_because=tuple(sorted(waits)), has_picture=picture is not None)
        return transaction.save(purchase, picture)


def _why_it_waits_after(old: Purchase, new: Purchase, ended: list[Purchase]) -> str | None:
    """Only a person may replace a purchase under which something has gone, as that frees its share."""
    if old.state not in OPEN and earlier_purchases.is_continued_by(old, new):
        return "replaces_earlier"
    if old not in ended:
        return None
    return "denied_before" if old.state is PurchaseState.DENIED else "repeat"


def _ensure_no_flood(transaction: Transaction) -> None:
    if len(transaction.book.in_state([PurchaseState.ASKED], MAX_OPEN)) >= MAX_WAITING:
        raise PurchaseRefused("too_many", "question.too_many_waiting", most=MAX_WAITING)
    if transaction.book.count_asked_since(transaction.now - RECENT) >= MAX_ASKED_RECENTLY:
        raise PurchaseRefused("too_many", "question.too_many_lately", most=MAX_ASKED_RECENTLY)


def _get(transaction: Transaction, purchase_id: str) -> Purchase:
    """An authorization gives the agent the card, and nothing else."""
    if (purchase := transaction.get(purchase_id)).authorization:
        raise NoSuchPurchase
    return purchase


def _used(purchase: Purchase) -> Purchase:
    if (
        purchase.state not in (PurchaseState.ORDERED, PurchaseState.UNKNOWN)
        or purchase.kind is not Kind.QUESTION
    ):
        raise PurchaseRefused("not_ordered", "purchase.nothing_ordered")
    return purchase
