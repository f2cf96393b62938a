"""The purchase operations on a guarded browser, shared by the Python entry and the MCP server."""

from collections.abc import Mapping
from dataclasses import replace

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.cards.forms.filling import FilledCard, fill_card, tab_with_a_form
from upay3food_domain.checkout.checkout_page import Fallback, checkout_page
from upay3food_domain.checkout.checkout_tab import NoCheckout, Tabs, find_checkout
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import OrderAttempt
from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.receipt import is_within
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.sent import CardSent
from upay3food_domain.web.origins import origin_of
from upay3food_runtime.guard import Guard
from upay3food_runtime.purchase_tracker import PurchaseStatus, PurchaseTracker


class BrowserPurchases(PurchaseTracker):
    """Reads the checkout, asks the owner and fills the card form.

    Every method is safe to call twice, and may raise the approver's errors.
    """

    def __init__(self, guard: Guard, tabs: Tabs, clock: Clock) -> None:
        super().__init__(guard, clock)
        self._tabs = tabs

    @property
    def placeholder(self) -> Card | None:
        """The card to type, for any purchase. None if the relay holds no card."""
        return self._questions.info.placeholder

    @property
    def holder(self) -> Mapping[str, str]:
        return self._questions.info.holder

    def read_checkout(self, url: str | None = None) -> PageReading:
        """Read the one tab that shows an order's summary.

        `url` chooses a tab by its address, or a part of it.
        """
        return find_checkout(self._tabs, url)[1]

    def request_purchase(
        self, note: str = "", url: str | None = None, budget: Money | str | None = None
    ) -> PurchaseStatus:
        """Ask for the cart that the page shows, unless it is over `budget`."""
        page, _ = find_checkout(self._tabs, url, self._is_a_checkout)
        if (tab := self.guard.tab_named(page.tab or "")) is None:
            raise NoCheckout("checkout.tab_closed")
        shown = checkout_page(
            origin_of(page.url or "") or "", tab.views(), Fallback.SAME_AMOUNTS
        ).with_survey(tab.survey())
        question = replace(shown.question, note=note)
        if shown.survey.is_stale:
            raise PurchaseRefused("page_stale", "checkout.stale")
        if question.total is None and not shown.survey.controls:
            raise NoCheckout("checkout.nothing_to_ask", reasons=", ".join(question.reasons))
        ensure_within(budget, shown.shown_total)
        self.guard.placeholders.refresh()
        purchase = self._questions.ask(question, shown.reading, tab.picture, anew=True)
        if purchase.state is PurchaseState.ASKED:
            self.guard.announce(purchase)
        return self._status(purchase)

    def fill_card(self, purchase_id: str) -> FilledCard:
        """Type the placeholder into the form at an approved purchase's shop, or raise CardFormRefused."""
        purchase = self._questions.approver.find(purchase_id)
        if purchase.state is not PurchaseState.APPROVED and not self._is_under_way(purchase):
            raise PurchaseRefused("not_approved", "checkout.not_approved", state=purchase.state)
        self.guard.placeholders.refresh()
        if (card := self.placeholder) is None:
            raise CardFormRefused("no_card", "checkout.no_card")
        with self._tabs.forms(self._paying_at(purchase)) as tabs:
            return fill_card(tab_with_a_form(tabs), card, self.holder)

    def _is_a_checkout(self, page: Page) -> bool:
        tab = self.guard.tab_named(page.tab or "")
        return tab is not None and tab.at_checkout()

    def _order_of(self, purchase: Purchase) -> OrderAttempt | None:
        orders = reversed(self.guard.loop.state.all(OrderAttempt))
        return next(
            (o for o in orders if o.purchase.id == purchase.id and o.stage is not Stage.NOT_PLACED), None
        )

    def _is_under_way(self, purchase: Purchase) -> bool:
        """Whether a step of its checkout has been taken, and the card is still to come."""
        return self._order_of(purchase) is not None and purchase.card is CardSent.NO

    def _paying_at(self, purchase: Purchase) -> str:
        """The origin of the shop, or of the payment page that the order's press led to."""
        order = self._order_of(purchase)
        return (
            order and self.guard.origin_of_visit(order.started_by.facts.visit)
        ) or purchase.question.merchant


def ensure_within(budget: Money | str | None, total: Money | None) -> None:
    """Raise PurchaseRefused if the total is over the budget. A budget with no currency is in the total's."""
    most = (
        Money.parse(budget, currency=total.currency if total else None) if isinstance(budget, str) else budget
    )
    if most and total and not is_within(total, most):
        raise PurchaseRefused("over_budget", "checkout.over_budget", total=total, budget=most)
