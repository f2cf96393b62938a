"""Handles a confirmation page: it belongs to a known order, or else shows one that nobody approved."""

from dataclasses import replace

from upay3food_domain.checkout.events import UnapprovedOrder
from upay3food_domain.checkout.machine import watching
from upay3food_domain.checkout.machine.effects import FindPurchase, Publish, ReportUnapproved
from upay3food_domain.checkout.machine.inputs import ApproverAnswered, ConfirmationShown, Input
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Unapproved
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_domain.purchases.receipt import Receipt, Verdict

_POLL_SECONDS = 1.0


def confirmation_shown(turn: Turn, _: None, shown: ConfirmationShown) -> None:
    order, page = turn.state.order_in(shown.visit), shown.page
    stands = order is not None and order.stage in (Stage.WATCHING, Stage.OPEN)
    if order and (stands or not shown.follows_a_free_press):
        order = watching.with_page(order, page, turn.now)
        if order.stage is Stage.WATCHING:
            turn.move(order, Stage.WATCHING)
        else:
            watching.conclude(turn, order)
    elif shown.follows_a_free_press and not (turn.state.is_paused or _is_known(turn, shown)):
        receipt = Receipt(verdict=Verdict.ACCEPTED, order_number=page.number, confirmed_total=page.total)
        turn.do(Publish(UnapprovedOrder(page_origin=shown.question.merchant, receipt=receipt)))
        ask(turn, Unapproved(id=shown.subject, question=shown.question, receipt=receipt))


def ask(turn: Turn, order: Unapproved, _: Input | None = None) -> None:
    """Report the order to the approver, or once it is reported, ask whether it has been resolved."""
    work = ReportUnapproved(order.id, order.question, order.receipt)
    turn.move(
        order,
        Stage.REPORTING,
        FindPurchase(order.id, order.purchase) if order.purchase else work,
        wake_at=None,
    )


def approver_answered(turn: Turn, order: Unapproved, answer: ApproverAnswered) -> None:
    if answer.purchase.state is PurchaseState.UNKNOWN:
        try_later(turn, replace(order, purchase=answer.purchase.id), answer)
    else:
        turn.move(order, Stage.DONE)


def try_later(turn: Turn, order: Unapproved, _: Input) -> None:
    """Stay paused and ask again later. A guard that has ended no longer asks."""
    turn.move(order, Stage.PAUSED, wake_at=None if turn.state.ended else turn.now + _POLL_SECONDS)


def _is_known(turn: Turn, shown: ConfirmationShown) -> bool:
    """Whether the ledger already has this order number, as when an old order's page is opened again."""
    attempts = (attempt for entry in turn.state.ledger.entries.values() for attempt in entry.attempts)
    known = {(attempt.merchant, attempt.order_number) for attempt in attempts if attempt.order_number}
    return (shown.question.merchant, shown.page.number) in known
