"""The purchases that this browser is paying or has lately paid, and what the relay is still owed of them."""

import threading
from collections.abc import Callable
from contextlib import suppress

from upay3food_domain.checkout.events import PaymentEvent
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.paying.orders.recognising import OrderRequest
from upay3food_domain.paying.threads import start_thread
from upay3food_domain.purchases.buying.purchase_payment import CoreParts, PurchasePayment
from upay3food_domain.purchases.buying.questions import Questions
from upay3food_domain.purchases.purchase import ID_PREFIX, Purchase
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.sent import CardSent
from upay3food_domain.web.requests import BrowserRequest

_KEPT = 20
_TAKEN_UP_AT_START = 5
_TELL_SECONDS = 2.0


class RecentPurchases:
    """It starts with the ledger's last orders, so that a reload after a restart is still known for one."""

    def __init__(
        self, questions: Questions, parts: CoreParts, publish: Callable[[PaymentEvent], None]
    ) -> None:
        self.newest_first: tuple[PurchasePayment, ...] = ()
        self._questions, self._parts, self._publish = questions, parts, publish
        self._lock = threading.Lock()
        refs = [entry.injection_ref for entry in parts.ledger.entries()]
        ids = [ref.removeprefix(order_ref("")) for ref in refs if ref.startswith(order_ref(ID_PREFIX))]
        for purchase_id in reversed(ids[:_TAKEN_UP_AT_START]):
            with suppress(PurchaseRefused):
                paying = self.of(purchase := questions.approvals.find(purchase_id))
                paying.ledger.owes_news = purchase.order is CardSent.MAYBE
        start_thread(self._keep_telling)

    def of(self, purchase: Purchase) -> PurchasePayment:
        """A core knows one placeholder, and would let any other out, so a new one needs a new core."""
        with self._lock:
            card, kept = self._questions.welcome.placeholder, self.newest_first
            paying = next(
                (each for each in kept if (each.purchase.id, each.card) == (purchase.id, card)), None
            )
            paying = paying or PurchasePayment(purchase, self._questions, self._parts, self._publish)
            self.newest_first = (paying, *(each for each in kept if each is not paying))[:_KEPT]
            return paying

    def that_sent(self, request: BrowserRequest) -> PurchasePayment | None:
        """The one whose order a reload is sending again."""
        navigates = request.is_navigation
        return next((each for each in self.newest_first if navigates and each.core.holds(request)), None)

    def continued_by(
        self, request: BrowserRequest, order: OrderRequest | None, shop: str
    ) -> PurchasePayment | None:
        """The one whose order, already gone, this request is a part of. Its core decides whether it goes."""
        for each in self.newest_first:
            is_current = each.card == self._questions.welcome.placeholder
            if not (is_current and each.purchase.question.merchant == shop and each.ledger.order_stands):
                continue
            if request.press and request.press.id == each.press:
                return each
            if order and (order.is_poll or (request.press is None and each.core.is_ordering)):
                return each
        return None

    def tell_of_a_challenge(self) -> None:
        with suppress(Upay3foodError):
            for latest in self.newest_first[:1]:
                self._questions.approvals.bank_is_waiting(latest.purchase.id)

    def _keep_telling(self) -> None:
        while True:
            for each in self.newest_first:
                if each.ledger.owes_news:
                    each.ledger.tell()
            if self._questions.closed.wait(_TELL_SECONDS):
                return
