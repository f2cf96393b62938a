"""What a guard loads from the ledger at its start: recent orders, and receipts that the relay may lack."""

from collections.abc import Iterator

from upay3food_domain.checkout.machine.effects import OrderReport
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.ledger.entries import AttemptStatus, LedgerEntry
from upay3food_domain.ledger.order_rules import is_order, order_ref
from upay3food_domain.purchases.purchase import ID_PREFIX
from upay3food_domain.purchases.receipt import Receipt, Verdict
from upay3food_domain.sent import CardSent

_ORDERS_LOADED = 5
# An attempt that was resolved by hand is not reported: only the owner can resolve one at the relay.
_REPORTED_AS = {
    AttemptStatus.ORDERED: (CardSent.YES, Verdict.ACCEPTED),
    AttemptStatus.NOT_SEEN: (CardSent.YES, Verdict.NOT_SEEN),
    AttemptStatus.IN_FLIGHT: (CardSent.MAYBE, Verdict.NOT_SEEN),
    AttemptStatus.UNANSWERED: (CardSent.MAYBE, Verdict.NOT_SEEN),
    AttemptStatus.REJECTED: (CardSent.NO, Verdict.REJECTED),
    AttemptStatus.NOT_SENT: (CardSent.NO, None),
}


def entries_to_load(payment: Payment) -> list[LedgerEntry]:
    """The latest orders, and the payment's own entries.

    A broken ledger raises here, before anything is held.
    """
    if payment.dry_run:
        return []
    own = [payment.purchase, order_ref(payment.purchase)] if payment.purchase else []
    entries = [] if payment.platforms is None else payment.ledger.entries()
    return [
        *[entry for entry in entries if is_order(entry.injection_ref)][:_ORDERS_LOADED],
        *map(payment.ledger.entry, own),
    ]


def reports_to_resend(entries: list[LedgerEntry], payment: Payment) -> Iterator[OrderReport]:
    """A report for each order of the owner's.

    One whose lease still runs is left to the guard that holds it.
    """
    for entry in entries:
        purchase = entry.injection_ref.removeprefix(order_ref(""))
        for attempt in entry.attempts if purchase.startswith(ID_PREFIX) else ():
            is_running = attempt.standing is AttemptStatus.IN_FLIGHT and attempt.lease_until > payment.clock()
            if attempt.standing in _REPORTED_AS and not is_running:
                sent, verdict = _REPORTED_AS[attempt.standing]
                receipt = Receipt(
                    verdict=verdict or Verdict.NOT_SEEN,
                    order_number=attempt.order_number,
                    approved_total=attempt.total,
                    confirmed_total=attempt.confirmed_total,
                )
                yield OrderReport(purchase, attempt.id, sent, receipt if verdict else None)
