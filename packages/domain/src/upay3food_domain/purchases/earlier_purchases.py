"""How a question relates to the earlier purchases at its shop: the same one, a repeat, or a change."""

from dataclasses import replace

from upay3food_domain.purchases.purchase import OPEN, SPENT, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.register import MAX_IN_DOUBT, RECENT, Transaction
from upay3food_domain.purchases.terms import Change
from upay3food_domain.sent import CardSent


def at_the_shop(transaction: Transaction, question: Question) -> list[Purchase]:
    """Approved ones come first. One in doubt counts however old it is."""
    in_doubt = transaction.book.in_state([PurchaseState.UNKNOWN], MAX_IN_DOUBT)
    found = transaction.recent_at(question.merchant) + in_doubt
    questions = (each for each in found if each.kind is not Kind.AUTHORIZATION)
    here = {
        each.id: transaction.current(each)
        for each in questions
        if each.question.merchant == question.merchant
    }
    return sorted(here.values(), key=lambda each: each.state is not PurchaseState.APPROVED)


def can_serve(purchase: Purchase, question: Question, transaction: Transaction) -> bool:
    """A card that has gone, and was not declined, still has its order to come."""
    awaits_its_order = (
        purchase.is_in_force(transaction.now)
        and purchase.order is CardSent.NO
        and purchase.receipt is None
        and (purchase.card_status or 0) < 400
    )
    return (purchase.state in OPEN or awaits_its_order) and purchase.covers(question)


def recently_ended(purchase: Purchase, question: Question, transaction: Transaction) -> bool:
    if not purchase.question.is_same_basket(question):
        return False
    is_recent = transaction.now - purchase.changed_at < RECENT
    if purchase.state is PurchaseState.DENIED:
        return is_recent
    return purchase.state is PurchaseState.UNKNOWN or (purchase.state is PurchaseState.ORDERED and is_recent)


def replaced_by(transaction: Transaction, purchase: Purchase) -> list[Purchase]:
    """The earlier purchases of the same order, which approving this one withdraws."""
    if purchase.kind is not Kind.QUESTION:
        return []
    return [
        old for old in transaction.recent_at(purchase.question.merchant) if is_continued_by(old, purchase)
    ]


def is_continued_by(old: Purchase, new: Purchase) -> bool:
    """A late fee makes a second question of one order, even after its card or its first step has gone."""
    is_named = old.id in (new.earlier_id, new.question.follows)
    if old.kind is not Kind.QUESTION or not (is_named or old.asked_at < new.asked_at):
        return False
    # An unread page does not say what is in its basket.
    is_unread = None in (old.question.total, new.question.total)
    if not ((is_named and is_unread) or old.question.is_same_basket(new.question)):
        return False
    if old.state not in SPENT or old.state in OPEN:
        return old.state in OPEN
    if CardSent.MAYBE in (old.order, old.card) or old.is_accepted or old.has_pix or old.said_paid:
        return False
    return old.id == new.question.follows or (old.order is CardSent.NO and new.asked_at < old.expires_at)


def was_asked_again(transaction: Transaction, purchase: Purchase) -> bool:
    others = (each for each in at_the_shop(transaction, purchase.question) if each.id != purchase.id)
    later = (each for each in others if each.asked_at >= purchase.asked_at and each.state in (*OPEN, *SPENT))
    return any(each.question.is_same_basket(purchase.question) for each in later)


def is_retried_by(ended: Purchase, question: Question) -> bool:
    """Another total or other terms are news, as after a coupon, unless the order itself has gone."""
    is_unchanged = ended.question.has_same_price(question) and not any(ended.question.changes_to(question))
    return ended.order is not CardSent.NO or is_unchanged


def changes(earlier: Question, later: Question) -> tuple[Change, ...]:
    totals = earlier.total, later.total
    total = (
        [Change("total", str(totals[0]), str(totals[1]))] if all(totals) and totals[0] != totals[1] else []
    )
    return (*total, *earlier.changes_to(later))


def completed(transaction: Transaction, purchase: Purchase, again: Question) -> Purchase:
    """It gains the note that a press lacks, and a later step's terms. What the owner has read stays."""
    asked = purchase.question
    fuller = replace(asked, note=asked.note or again.note, terms=asked.terms.completed_by(again.terms))
    return purchase if fuller == asked else transaction.save(replace(purchase, question=fuller))
