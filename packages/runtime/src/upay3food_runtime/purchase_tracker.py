"""Reports on a guard's purchases and cancels them, whether a browser or a tool call makes them."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from upay3food_domain.checkout.events import CardRelayed, Ordered, RelayRefused, RequestFailed
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Notice, OrderAttempt, State
from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.purchases.documents import public_document
from upay3food_domain.purchases.purchase import SPENT, Purchase, PurchaseState
from upay3food_domain.purchases.receipt import Receipt
from upay3food_runtime.guard import Guard

_SENDING_TIME = timedelta(seconds=90)


@dataclass(frozen=True, slots=True)
class PurchaseStatus:
    """A purchase, with what this guard knows about it."""

    purchase: Purchase
    approval_url: str
    last_failure: RequestFailed | RelayRefused | None
    """Why the guard last stopped something at that shop, unless a card or an order has been sent since."""
    is_paused: bool = False
    """An order that nobody approved has paused this browser's guard."""
    is_under_way: bool = False
    """This guard holds a press for it, or waits for the outcome of one."""

    @property
    def purchase_id(self) -> str:
        return self.purchase.id

    @property
    def state(self) -> PurchaseState:
        return self.purchase.state

    @property
    def merchant(self) -> str:
        return self.purchase.question.merchant

    @property
    def total(self) -> Money | None:
        """None if the page's total could not be read, until the owner has typed a maximum."""
        return self.purchase.total

    @property
    def receipt(self) -> Receipt | None:
        return self.purchase.receipt

    def to_dict(self) -> dict[str, Any]:
        failure = self.last_failure and self.last_failure.to_dict()
        return public_document(self.purchase) | {"approval_url": self.approval_url, "last_failure": failure}


class PurchaseTracker:
    """Fetches and cancels purchases.

    Every method is safe to call twice, and may raise the approver's errors.
    """

    def __init__(self, guard: Guard, clock: Clock) -> None:
        self.guard, self._questions, self._clock = guard, guard.questions, clock

    def purchase_status(self, purchase_id: str, wait_seconds: float = 0) -> PurchaseStatus:
        """The purchase's status.

        Waits up to `wait_seconds` for the owner's answer, or for the order's outcome.
        """
        purchase = self._questions.approver.find(purchase_id)
        if purchase.state is PurchaseState.ASKED or _is_being_sent(purchase, self._clock()):
            purchase = self._questions.wait(purchase, wait_seconds)
        elif purchase.state in SPENT and wait_seconds and _is_busy_with(purchase, self.guard.loop.state):
            # The receipt is an earlier step's, and a later step may replace it.
            self.guard.loop.wait_for(lambda state: not _is_busy_with(purchase, state), wait_seconds)
            return self.purchase_status(purchase_id)
        return self._status(purchase)

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        """Cancel a purchase. One that has been used or has ended stays as it is."""
        return self._status(self._questions.approver.cancel(purchase_id))

    def _status(self, purchase: Purchase) -> PurchaseStatus:
        failure = None
        for event in self.guard.events.so_far():
            if isinstance(event, RequestFailed | RelayRefused | Ordered | CardRelayed):
                is_of_another = bool(event.injection_ref) and not isinstance(event, Ordered)
                is_at_the_shop = event.page_origin == purchase.question.merchant
                if event.injection_ref == purchase.id or (is_at_the_shop and not is_of_another):
                    failure = event if isinstance(event, RequestFailed | RelayRefused) else None
        state, link = self.guard.loop.state, self._questions.info.approval_url(purchase.id)
        is_held = any(held.purchase and held.purchase.id == purchase.id for held in state.unsettled)
        return PurchaseStatus(
            purchase, link, failure, state.is_paused, is_held or _is_busy_with(purchase, state)
        )


def _is_busy_with(purchase: Purchase, state: State) -> bool:
    """Whether a press in the purchase's tab is still being decided or watched by the guard itself."""
    orders = [order for order in state.all(OrderAttempt) if order.purchase.id == purchase.id]
    visits = {"", *(order.started_by.facts.visit for order in orders)}
    is_held = any(h.facts.visit in visits and h.stage is not Stage.AWAITING_OWNER for h in state.unsettled)
    return bool(orders) and (
        is_held or any(order.stage is Stage.WATCHING for order in orders) or bool(state.all(Notice))
    )


def _is_being_sent(purchase: Purchase, now: datetime) -> bool:
    is_fresh = purchase.receipt is None and now - purchase.changed_at < _SENDING_TIME
    return purchase.state is PurchaseState.UNKNOWN and is_fresh
