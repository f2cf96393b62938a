"""The owner's corrections: withdrawing an approval, saying what happened, and undoing either."""

from dataclasses import replace
from datetime import date, datetime

from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import ASKED_FOR, OPEN, Kind, Purchase, PurchaseState, Undo
from upay3food_domain.purchases.register import RECENT
from upay3food_domain.sent import CardSent


def can_withdraw(purchase: Purchase, now: datetime) -> bool:
    """Whether its order, or a later step of it, could still go."""
    if purchase.authorization:
        return purchase.state is PurchaseState.APPROVED
    return purchase.is_in_force(now) and not purchase.is_accepted


def denied(purchase: Purchase, now: datetime) -> Purchase:
    """What may have gone is not forgotten: it keeps its state, and only nothing more goes."""
    if purchase.order is not CardSent.NO or purchase.card is CardSent.MAYBE:
        return replace(purchase, expires_at=now, is_withdrawn=True)
    # An unread total cannot be asked again, as its picture is deleted.
    can_wait_again = purchase.kind is Kind.QUESTION and purchase.question.total and purchase.state in OPEN
    return replace(
        purchase.closed(PurchaseState.DENIED, now),
        is_withdrawn=purchase.state is not PurchaseState.ASKED,
        undo=Undo(PurchaseState.ASKED, now + RECENT) if can_wait_again else None,
    )


def resolved(purchase: Purchase, now: datetime, day: date, *, paid: bool, cost: Money | None) -> Purchase:
    """Only a doubt's end is news to the agent. Correcting an old receipt must not bar its basket today."""
    pix = purchase.pix if paid and not purchase.value else None
    by_pix = Money(pix.amount_cents) if pix and pix.code and pix.amount_cents else None
    return replace(
        purchase.closed(PurchaseState.ORDERED if paid else PurchaseState.CANCELLED, now),
        changed_at=now if purchase.state is PurchaseState.UNKNOWN else purchase.changed_at,
        said_paid=paid,
        cost=cost or purchase.cost or by_pix,
        counted_on=purchase.counted_on or day,
        undo=Undo(purchase.state, now + RECENT, purchase.said_paid, purchase.cost),
    )


def undone(purchase: Purchase, now: datetime) -> Purchase:
    """Nothing can go because of this: a denial becomes a question again, and never an approval."""
    undo = purchase.undo
    assert undo
    before = replace(purchase, state=undo.state, said_paid=undo.said_paid, cost=undo.cost, undo=None)
    if before.state is not PurchaseState.ASKED:
        return before
    asked = replace(before, changed_at=now, expires_at=now + ASKED_FOR, is_withdrawn=False)
    return replace(asked, approved_by=None, keys_seal=None, value=None)
