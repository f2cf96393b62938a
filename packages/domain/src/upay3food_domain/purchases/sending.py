"""How a purchase changes as its order and its card are sent.

Each is recorded as `maybe` before it leaves, so a crash leaves the purchase `unknown`, and never allows a
second use.
"""

from dataclasses import replace
from datetime import datetime

from upay3food_domain.purchases.purchase import CardCall, Purchase, PurchaseState
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.sent import CardSent


def order_leaving(purchase: Purchase, claim: str, now: datetime) -> Purchase:
    claimed = replace(purchase, order=CardSent.MAYBE, order_claim=claim, awaits_report=True, receipt=None)
    return _with_state_of_uses(claimed, now)


def order_ended(purchase: Purchase, sent: CardSent, receipt: Receipt | None, now: datetime) -> Purchase:
    """Only a claim's first report can say that nothing went, and only `yes` overrules the owner."""
    is_accepted = {
        CardSent.YES: True,
        CardSent.MAYBE: _is_in_doubt(purchase, purchase.order) or purchase.order is CardSent.NO,
        CardSent.NO: _is_in_doubt(purchase, purchase.order) and purchase.awaits_report,
    }
    if not is_accepted[sent]:
        return purchase
    known = None if purchase.order is CardSent.NO else purchase.receipt
    receipt = replace(receipt, ceiling=purchase.ceiling).added_to(known) if receipt else known
    reported = replace(purchase, order=sent, receipt=receipt, awaits_report=False)
    if (sent, receipt) == (purchase.order, purchase.receipt):
        return reported
    waiting = purchase.bank_is_waiting and sent is not CardSent.NO and not (receipt and receipt.order_number)
    return _with_state_of_uses(replace(reported, bank_is_waiting=waiting), now)


def card_leaving(purchase: Purchase, call_id: str, now: datetime) -> Purchase:
    leaving = replace(purchase, card=CardSent.MAYBE, card_call=CardCall.leased(call_id, now))
    return _with_state_of_uses(leaving, now)


def is_held_by(purchase: Purchase, call_id: str) -> bool:
    return purchase.card_call is not None and purchase.card_call.id == call_id


def card_ended(
    purchase: Purchase, call_id: str, sent: CardSent, status: int | None, now: datetime
) -> Purchase:
    """Only the processor's answer settles a call that was given up, or overrules the owner."""
    if sent is not CardSent.YES and not is_held_by(purchase, call_id):
        return purchase
    ended = replace(purchase, card=sent, card_call=None, card_status=status)
    return (
        _with_state_of_uses(ended, now)
        if sent is CardSent.YES or _is_in_doubt(purchase, purchase.card)
        else ended
    )


def _is_in_doubt(purchase: Purchase, use: CardSent) -> bool:
    return use is CardSent.MAYBE and purchase.state is PurchaseState.UNKNOWN


def _with_state_of_uses(purchase: Purchase, now: datetime) -> Purchase:
    """Word that something went overrules the owner's word that nothing did, but not that she paid."""
    if purchase.said_paid:
        return purchase
    uses = (purchase.order, purchase.card)
    used = replace(purchase, changed_at=now, said_paid=None, undo=None, is_replaced=False, awaits_order=False)
    if CardSent.MAYBE in uses:
        return replace(used, state=PurchaseState.UNKNOWN)
    if CardSent.YES in uses:
        awaits_order = purchase.order is CardSent.NO and not purchase.authorization
        return replace(used, state=PurchaseState.ORDERED, awaits_order=awaits_order)
    unused = replace(used, state=PurchaseState.APPROVED)
    return unused.sent_back(purchase.new_account, now) if purchase.new_account else unused
