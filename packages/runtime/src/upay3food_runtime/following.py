"""Following and withdrawing a guard's purchases, whether a browser or a tool call makes them."""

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

_ON_ITS_WAY = timedelta(seconds=90)


@dataclass(frozen=True, slots=True)
class PurchaseStatus:
    """`last_failure` is why this browser last stopped a request at that shop, if nothing has gone since."""

    purchase: Purchase
    approval_url: str
    last_failure: RequestFailed | RelayRefused | None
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
        """None while a total that was not read waits for the owner's."""
        return self.purchase.total

    @property
    def receipt(self) -> Receipt | None:
        return self.purchase.receipt

    def to_dict(self) -> dict[str, Any]:
        failure = self.last_failure and self.last_failure.to_dict()
        return public_document(self.purchase) | {"approval_url": self.approval_url, "last_failure": failure}


class Following:
    """Each verb is safe to call twice, and none approves. Any may raise what `Approver` does."""

    def __init__(self, guard: Guard, clock: Clock) -> None:
        self.guard, self._questions, self._clock = guard, guard.questions, clock

    def purchase_status(self, purchase_id: str, wait_seconds: float = 0) -> PurchaseStatus:
        """Waits while the owner has not answered, or the order is on its way."""
        purchase = self._questions.approver.find(purchase_id)
        if purchase.state is PurchaseState.ASKED or _is_on_its_way(purchase, self._clock()):
            purchase = self._questions.wait(purchase, wait_seconds)
        elif purchase.state in SPENT and wait_seconds and _is_busy_with(purchase, self.guard.loop.state):
            # The receipt is an earlier step's, and the press of a later one may yet replace it.
            self.guard.loop.wait_for(lambda state: not _is_busy_with(purchase, state), wait_seconds)
            return self.purchase_status(purchase_id)
        return self._status(purchase)

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        """One that has been used or has ended stays as it is."""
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
    """Whether a press in its tab has an outcome to come, that does not depend on the owner."""
    orders = [order for order in state.all(OrderAttempt) if order.purchase.id == purchase.id]
    visits = {"", *(order.maker.facts.visit for order in orders)}
    is_held = any(h.facts.visit in visits and h.stage is not Stage.AWAITING_OWNER for h in state.unsettled)
    return bool(orders) and (
        is_held or any(order.stage is Stage.WATCHING for order in orders) or bool(state.all(Notice))
    )


def _is_on_its_way(purchase: Purchase, now: datetime) -> bool:
    is_fresh = purchase.receipt is None and now - purchase.changed_at < _ON_ITS_WAY
    return purchase.state is PurchaseState.UNKNOWN and is_fresh
