"""The tools that request, follow, pay and cancel a browser's purchase. Each call blocks."""

import time
from contextlib import suppress

from upay3food_domain.cards.brands import brand_of
from upay3food_domain.checkout.events import ApprovalNeeded
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import SPENT, PurchaseState
from upay3food_domain.purchases.receipt import is_within
from upay3food_domain.sent import CardSent
from upay3food_mcp import answers, next_steps
from upay3food_mcp.session import Session
from upay3food_messages import say
from upay3food_runtime.browser_purchases import BrowserPurchases
from upay3food_runtime.purchase_tracker import PurchaseStatus

LONGEST_WAIT = 40.0
_POLL_SECONDS = 0.25


class PurchaseTools:
    """The tools that request, follow, fill in and cancel a purchase."""

    def __init__(self, session: Session) -> None:
        self._session = session

    def request(self, note: str, url: str | None, budget: str | None) -> answers.Purchase:
        return self._answer(self._session.buying(needs_browser=True).request_purchase(note, url, budget))

    def status(self, purchase_id: str, wait_seconds: float) -> answers.Purchase:
        buying, started = self._session.buying(needs_browser=False), time.monotonic()
        wait = min(wait_seconds, LONGEST_WAIT)
        while True:
            status = buying.purchase_status(purchase_id, max(started + wait - time.monotonic(), 0))
            risen = None if status.is_under_way else _risen_total(buying, status)
            if risen or not self._awaits_a_press(status) or time.monotonic() - started >= wait:
                return self._answer(status, risen)
            time.sleep(_POLL_SECONDS)

    def fill_card(self, purchase_id: str) -> answers.Filled:
        buying = self._session.buying(needs_browser=True)
        card = buying.fill_card(purchase_id)
        status = buying.purchase_status(purchase_id)
        # Some shops add a fee as soon as a card is typed.
        risen = _risen_total(buying, status)
        return answers.Filled(
            purchase_id=purchase_id,
            filled=list(card.filled),
            brand=brand_of(typed.number).name if (typed := buying.placeholder) else None,
            left_empty=list(card.left_empty),
            last_failure=_failure(status, risen) if risen else None,
            next=_after_a_rise(status, risen) if risen else say("agent.next.card_filled"),
        )

    def cancel(self, purchase_id: str) -> answers.Purchase:
        return self._answer(self._session.buying(needs_browser=False).cancel_purchase(purchase_id))

    def _awaits_a_press(self, status: PurchaseStatus) -> bool:
        """Whether to keep waiting for the outcome of a press.

        An agent that waits although it already knows of the approval is assumed to have pressed the button.
        """
        if status.is_paused or next_steps.failure_of(status):
            return False
        if status.is_under_way and status.state in SPENT:
            return True
        if status.state is PurchaseState.APPROVED:
            return status.purchase_id in self._session.known_approved
        return status.state is PurchaseState.ORDERED and status.receipt is None

    def _answer(self, status: PurchaseStatus, risen: Money | None = None) -> answers.Purchase:
        self._session.note_as_reported(status)
        advice = _after_a_rise(status, risen) if risen else next_steps.after(status)
        return purchase_answer(status, advice, risen)


def purchase_answer(status: PurchaseStatus, advice: str, risen: Money | None = None) -> answers.Purchase:
    return answers.Purchase(
        purchase_id=status.purchase_id,
        state=status.state.value,
        approval_url=status.approval_url,
        merchant=status.purchase.question.merchant,
        total_cents=status.total.cents if status.total else None,
        currency=status.total.currency if status.total else None,
        terms=status.purchase.question.terms.texts,
        receipt=status.receipt.to_dict() if status.receipt else None,
        last_failure=_failure(status, risen),
        next=advice,
    )


def _after_a_rise(status: PurchaseStatus, risen: Money) -> str:
    return say("agent.next.total_rose", approved=status.total, shown=risen)


def _failure(status: PurchaseStatus, risen: Money | None) -> answers.Failure | None:
    if risen:
        told = {"reason": "total_changed", "page_total_cents": risen.cents}
    elif status.last_failure:
        told = status.last_failure.to_dict()
    else:
        return None
    return answers.Failure.model_validate(
        told | {"approved_total_cents": status.total and status.total.cents}
    )


def _risen_total(buying: BrowserPurchases, status: PurchaseStatus) -> Money | None:
    """The shop's total, if it is now above the approved one.

    If the page cannot be read, as under a spinner, the total is taken from the question that replaced this
    one.
    """
    is_half_paid = status.state is PurchaseState.ORDERED and status.purchase.order is CardSent.NO
    if status.state is not PurchaseState.APPROVED and not is_half_paid:
        return None
    shop, total = status.purchase.question.merchant, None
    with suppress(Upay3foodError):
        quote = buying.read_checkout(f"{shop}/").quote
        total = quote.offered if quote else None
    if total is None:
        asked = [each for each in buying.guard.events.so_far() if isinstance(each, ApprovalNeeded)]
        if asked and buying.purchase_status(asked[-1].purchase_id).purchase.earlier_id == status.purchase_id:
            total = asked[-1].total
    return None if total is None or status.total is None or is_within(total, status.total) else total
