"""What an agent can do about a purchase, from Python or through any other front."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.fields import CardFormRefused
from upay3food_domain.cards.forms.filling import FilledCard, fill_card, tab_with_a_form
from upay3food_domain.checkout.events import CardRelayed, Ordered, RelayRefused, RequestFailed
from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.purchases.buying.checkout_tab import NoCheckout, Tabs, find_checkout
from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard
from upay3food_domain.purchases.plain_purchase import shown
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.web.origins import origin_of

_ON_ITS_WAY = timedelta(seconds=90)


@dataclass(frozen=True, slots=True)
class PurchaseStatus:
    """`last_failure` is why this browser last stopped a request at that shop, if nothing has gone since."""

    purchase: Purchase
    approval_url: str
    last_failure: RequestFailed | RelayRefused | None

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
    def total(self) -> Money:
        return self.purchase.question.total

    @property
    def receipt(self) -> Receipt | None:
        return self.purchase.receipt

    def to_dict(self) -> dict[str, Any]:
        failure = self.last_failure and self.last_failure.to_dict()
        return shown(self.purchase) | {"approval_url": self.approval_url, "last_failure": failure}


class Buying:
    """Each verb is safe to call twice, and none approves. Any may raise what `Approver` does."""

    def __init__(self, guard: PurchaseGuard, tabs: Tabs, clock: Clock) -> None:
        self.guard, self._questions, self._tabs, self._clock = guard, guard.questions, tabs, clock

    @property
    def placeholder(self) -> Card | None:
        """The card to type, for any purchase. None if the relay holds no card."""
        return self._questions.welcome.placeholder

    @property
    def holder(self) -> Mapping[str, str]:
        return self._questions.welcome.holder

    def read_checkout(self, url: str | None = None) -> PageReading:
        """The one tab that shows an order's summary. `url` is a tab's address, or a part of it."""
        return find_checkout(self._tabs, url)[1]

    def request_purchase(self, note: str = "", url: str | None = None) -> PurchaseStatus:
        """Ask for the cart that the page shows. Only the `note` is the caller's."""
        page, reading = find_checkout(self._tabs, url)
        if reading.quote is None or reading.quote.offered is None:
            codes = (
                ", ".join(dict.fromkeys(why.code for why in reading.quote.reasons)) if reading.quote else ""
            )
            raise NoCheckout(
                f"the page proves no total ({codes}); go on to the checkout's last step", reading
            )
        self._questions.refresh()
        shop = origin_of(page.url or "") or ""
        purchase = self._questions.ask(shop, reading, lambda: self._tabs.picture(page), note=note, anew=True)
        if purchase.state is PurchaseState.ASKED:
            self._questions.announce(purchase)
        return self._status(purchase)

    def purchase_status(self, purchase_id: str, wait_seconds: float = 0) -> PurchaseStatus:
        """Waits while the owner has not answered, or the order is on its way."""
        purchase = self._questions.approvals.find(purchase_id)
        if purchase.state is PurchaseState.ASKED or _is_on_its_way(purchase, self._clock()):
            purchase = self._questions.wait(purchase, wait_seconds)
        return self._status(purchase)

    def fill_card(self, purchase_id: str) -> FilledCard:
        """Type the placeholder into the form at an approved purchase's shop, or raise CardFormRefused."""
        purchase = self._questions.approvals.find(purchase_id)
        if purchase.state is not PurchaseState.APPROVED:
            raise PurchaseRefused("not_approved", f"the purchase is {purchase.state}, so no card was typed")
        self._questions.refresh()
        if (card := self.placeholder) is None:
            raise CardFormRefused("no_card", "the owner's relay holds no card")
        with self._tabs.forms(purchase.question.merchant) as tabs:
            return fill_card(tab_with_a_form(tabs), card, self.holder)

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        """One that has been used or has ended stays as it is."""
        return self._status(self._questions.approvals.cancel(purchase_id))

    def _status(self, purchase: Purchase) -> PurchaseStatus:
        failure = None
        for event in self.guard.events.so_far():
            if isinstance(event, RequestFailed | RelayRefused | Ordered | CardRelayed):
                is_its_own = event.injection_ref == purchase.id
                if is_its_own or (
                    not event.injection_ref and event.page_origin == purchase.question.merchant
                ):
                    failure = event if isinstance(event, RequestFailed | RelayRefused) else None
        return PurchaseStatus(purchase, self._questions.welcome.approval_url(purchase.id), failure)


def _is_on_its_way(purchase: Purchase, now: datetime) -> bool:
    is_fresh = purchase.receipt is None and now - purchase.changed_at < _ON_ITS_WAY
    return purchase.state is PurchaseState.UNKNOWN and is_fresh
