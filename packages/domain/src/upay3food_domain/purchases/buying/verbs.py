"""What an agent can do about a purchase, from Python or through any other front."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Protocol

from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.paying.events import CardRelayed, Ordered, RelayRefused, RequestFailed
from upay3food_domain.paying.orders.receipt import Receipt
from upay3food_domain.paying.origins import origin_of
from upay3food_domain.paying.vault.card import Card
from upay3food_domain.purchases.buying.purchase_guard import PurchaseGuard
from upay3food_domain.purchases.plain_purchase import shown
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageContext, PageReading
from upay3food_domain.reading.reader import read_page

_AFTERWARDS = (PageContext.ORDER_CONFIRMATION, PageContext.PIX_PAYMENT, PageContext.PAST_ORDER)
_ON_ITS_WAY = timedelta(seconds=90)


class Tabs(Protocol):
    """The guarded browser's tabs. Either call raises BrowserError if it has gone."""

    def pages(self, url: str | None) -> Iterable[Page]:
        """Each that can be read, with its `tab`. With `url`, those at it, or else those that contain it."""

    def picture(self, page: Page) -> bytes | None:
        """A JPEG of the tab that shows this page, if one can be had in a moment."""


class NoCheckout(InvalidInput):
    """No one tab shows a total that can be asked for. `reading` is that of the one that shows any."""

    def __init__(self, message: str, reading: PageReading | None = None) -> None:
        super().__init__(message)
        self.reading = reading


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
    """Each verb is safe to call twice, and none approves. Any may raise what `Approvals` does."""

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
        return self._checkout(url)[1]

    def request_purchase(self, note: str = "", url: str | None = None) -> PurchaseStatus:
        """Ask for the cart that the page shows. Only the `note` is the caller's."""
        page, reading = self._checkout(url)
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

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        """One that has been used or has ended stays as it is."""
        return self._status(self._questions.approvals.cancel(purchase_id))

    def _checkout(self, url: str | None) -> tuple[Page, PageReading]:
        read = [(page, read_page(page)) for page in self._tabs.pages(url)]
        showing = [(page, seen) for page, seen in read if seen.quote and seen.context not in _AFTERWARDS]
        proving = [(page, seen) for page, seen in showing if seen.quote and seen.quote.offered] or showing
        if not proving:
            raise NoCheckout(
                f"no tab{' at that address' * bool(url)} shows a checkout; open the shop's checkout"
            )
        if any((page.url, seen.quote) != (proving[0][0].url, proving[0][1].quote) for page, seen in proving):
            shops = ", ".join(sorted({origin_of(page.url or "") or "a file" for page, _ in proving}))
            raise NoCheckout(f"{len(proving)} tabs show a checkout ({shops}); give the `url` of one")
        return proving[0]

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
