"""An order that went with no approval. The owner is told, and the relay is paused until she resolves it."""

from dataclasses import replace
from datetime import datetime, timedelta

from upay3food_domain.purchases.purchase import Kind, Purchase, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.purchases.register import RECENT, PurchaseRefused, Transaction
from upay3food_domain.sent import CardSent

MAX_UNRESOLVED = 5
_REMEMBERED_FOR = timedelta(days=1)


def already_reported(
    transaction: Transaction, question: Question, receipt: Receipt | None
) -> Purchase | None:
    """The purchase of an earlier report of this order, with whatever this receipt adds to it."""
    lately = transaction.book.changed_since(transaction.now - _REMEMBERED_FOR, question.merchant)
    for known in (*transaction.unresolved_orders(), *lately):
        if known.kind is Kind.UNAPPROVED_ORDER and _is_same_order(known, question, receipt, transaction.now):
            # What she is looking at, or has ruled on, is never rewritten.
            if receipt is None or known.state is not PurchaseState.UNKNOWN:
                return known
            fuller = replace(known, receipt=known.receipt.added_to(receipt) if known.receipt else receipt)
            return known if fuller == known else transaction.save(fuller)
    return None


def record(
    transaction: Transaction, name: str, question: Question, picture: bytes | None, receipt: Receipt | None
) -> Purchase:
    """It has expired from the start, so that nothing more can go under it."""
    if len(transaction.unresolved_orders()) >= MAX_UNRESOLVED:
        raise PurchaseRefused("too_many", "purchase.too_many_unapproved", most=MAX_UNRESOLVED)
    purchase = Purchase(
        id=name,
        question=question,
        asked_at=transaction.now,
        changed_at=transaction.now,
        expires_at=transaction.now,
        state=PurchaseState.UNKNOWN,
        waits_because=(Kind.UNAPPROVED_ORDER.value,),
        counted_on=transaction.today,
        order=CardSent.MAYBE,
        receipt=receipt,
        has_picture=picture is not None,
    )
    return transaction.save(purchase, picture)


def _is_same_order(known: Purchase, question: Question, receipt: Receipt | None, now: datetime) -> bool:
    if known.question.merchant != question.merchant:
        return False
    numbers = [each.order_number for each in (known.receipt, receipt) if each and each.order_number]
    if len(numbers) == 2:
        return numbers[0] == numbers[1]
    is_current = known.state is PurchaseState.UNKNOWN or now - known.asked_at < RECENT
    return is_current and known.question.is_same_basket(question)
