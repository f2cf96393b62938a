"""What an agent can do about a purchase, from Python or through any other front."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.cards.forms.filling import FilledCard, fill_card, tab_with_a_form
from upay3food_domain.checkout.checkout_page import Fallback, checkout_page
from upay3food_domain.checkout.checkout_tab import NoCheckout, Tabs, find_checkout
from upay3food_domain.checkout.events import CardRelayed, Ordered, RelayRefused, RequestFailed
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Notice, OrderAttempt, State
from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.purchases.plain_purchase import shown
from upay3food_domain.purchases.purchase import SPENT, Purchase, PurchaseState
from upay3food_domain.purchases.receipt import Receipt, is_within
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.sent import CardSent
from upay3food_domain.web.origins import origin_of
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
        return shown(self.purchase) | {"approval_url": self.approval_url, "last_failure": failure}


class Buying:
    """Each verb is safe to call twice, and none approves. Any may raise what `Approver` does."""

    def __init__(self, guard: Guard, tabs: Tabs, clock: Clock) -> None:
        self.guard, self._questions, self._tabs, self._clock = guard, guard.questions, tabs, clock

    @property
    def placeholder(self) -> Card | None:
        """The card to type, for any purchase. None if the relay holds no card."""
        return self._questions.info.placeholder

    @property
    def holder(self) -> Mapping[str, str]:
        return self._questions.info.holder

    def read_checkout(self, url: str | None = None) -> PageReading:
        """The one tab that shows an order's summary. `url` is a tab's address, or a part of it."""
        return find_checkout(self._tabs, url)[1]

    def request_purchase(
        self, note: str = "", url: str | None = None, budget: Money | str | None = None
    ) -> PurchaseStatus:
        """Ask for the cart that the page shows, unless it is over `budget`."""
        page, reading = find_checkout(self._tabs, url, self._is_a_checkout)
        if (tab := self.guard.tab_named(page.tab or "")) is None:
            raise NoCheckout("that tab has closed; open the shop's checkout")
        shown = checkout_page(
            origin_of(page.url or "") or "", tab.views(), tab.survey(), Fallback.SAME_AMOUNTS
        )
        question = replace(shown.question, note=note)
        if shown.survey.is_stale:
            raise PurchaseRefused("page_stale", "the cart may have changed since this page loaded")
        if question.total is None and not shown.survey.controls:
            why = ", ".join(question.reasons)
            raise NoCheckout(f"the page proves no total ({why}) and has no button that could order", reading)
        _ensure_within(budget, shown.shown_total)
        self.guard.cards.refresh()
        purchase = self._questions.ask(question, shown.reading, tab.picture, anew=True)
        if purchase.state is PurchaseState.ASKED:
            self.guard.announce(purchase)
        return self._status(purchase)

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

    def fill_card(self, purchase_id: str) -> FilledCard:
        """Type the placeholder into the form at an approved purchase's shop, or raise CardFormRefused."""
        purchase = self._questions.approver.find(purchase_id)
        if purchase.state is not PurchaseState.APPROVED and not self._is_under_way(purchase):
            raise PurchaseRefused("not_approved", f"the purchase is {purchase.state}, so no card was typed")
        self.guard.cards.refresh()
        if (card := self.placeholder) is None:
            raise CardFormRefused("no_card", "the owner's relay holds no card")
        with self._tabs.forms(self._paying_at(purchase)) as tabs:
            return fill_card(tab_with_a_form(tabs), card, self.holder)

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        """One that has been used or has ended stays as it is."""
        return self._status(self._questions.approver.cancel(purchase_id))

    def _is_a_checkout(self, page: Page) -> bool:
        tab = self.guard.tab_named(page.tab or "")
        return tab is not None and tab.at_checkout()

    def _order_of(self, purchase: Purchase) -> OrderAttempt | None:
        orders = reversed(self.guard.loop.state.all(OrderAttempt))
        return next((o for o in orders if o.purchase.id == purchase.id and o.stage is not Stage.FREED), None)

    def _is_under_way(self, purchase: Purchase) -> bool:
        """A step of its checkout has been taken, and the card is still to come."""
        return self._order_of(purchase) is not None and purchase.card is CardSent.NO

    def _paying_at(self, purchase: Purchase) -> str:
        """The shop, or the payment page that its order's press led to."""
        order = self._order_of(purchase)
        return (order and self.guard.origin_of_visit(order.maker.facts.visit)) or purchase.question.merchant

    def _status(self, purchase: Purchase) -> PurchaseStatus:
        failure = None
        for event in self.guard.events.so_far():
            if isinstance(event, RequestFailed | RelayRefused | Ordered | CardRelayed):
                is_of_another = bool(event.injection_ref) and not isinstance(event, Ordered)
                is_at_the_shop = event.page_origin == purchase.question.merchant
                if event.injection_ref == purchase.id or (is_at_the_shop and not is_of_another):
                    failure = event if isinstance(event, RequestFailed | RelayRefused) else None
        return PurchaseStatus(
            purchase, self._questions.info.approval_url(purchase.id), failure, self.guard.loop.state.is_paused
        )


def _ensure_within(budget: Money | str | None, total: Money | None) -> None:
    """A budget with no currency of its own is in the page's."""
    most = (
        Money.parse(budget, currency=total.currency if total else None) if isinstance(budget, str) else budget
    )
    if most and total and not is_within(total, most):
        raise PurchaseRefused("over_budget", f"the page asks {total}, which is not within {most}")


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
