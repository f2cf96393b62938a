"""A browser whose purchases the owner approves, as a Python agent sees it."""

import asyncio
from collections.abc import Mapping

from upay3food.agents.open_payment import AsyncOpenPayment, OpenPayment
from upay3food_domain.cards.card import Card
from upay3food_domain.cards.forms.filling import FilledCard
from upay3food_domain.money import Money
from upay3food_domain.reading.page_reading import PageReading
from upay3food_runtime.browser_purchases import BrowserPurchases
from upay3food_runtime.purchase_tracker import PurchaseStatus


class _BuyingView:
    cdp_url: str
    _buying: BrowserPurchases

    @property
    def placeholder(self) -> Card | None:
        """The card to type, for any purchase. None if the relay holds no card."""
        return self._buying.placeholder

    @property
    def holder(self) -> Mapping[str, str]:
        """The holder's `name`, `cpf` and `postcode`, where the owner gave them."""
        return self._buying.holder


class BuyingBrowser(_BuyingView, OpenPayment):
    """A guarded browser in which every order needs the owner's approval.

    Pressing the order button asks her too.
    """

    def __init__(self, browser: tuple[str, BrowserPurchases]) -> None:
        self.cdp_url, self._buying = browser
        super().__init__(self._buying.guard)

    def read_checkout(self, url: str | None = None) -> PageReading:
        return self._buying.read_checkout(url)

    def request_purchase(
        self, note: str = "", url: str | None = None, budget: Money | str | None = None
    ) -> PurchaseStatus:
        return self._buying.request_purchase(note, url, budget)

    def purchase_status(self, purchase_id: str, wait_seconds: float = 0) -> PurchaseStatus:
        return self._buying.purchase_status(purchase_id, wait_seconds)

    def fill_card(self, purchase_id: str) -> FilledCard:
        return self._buying.fill_card(purchase_id)

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        return self._buying.cancel_purchase(purchase_id)


class AsyncBuyingBrowser(_BuyingView, AsyncOpenPayment):
    """`BuyingBrowser` for asyncio."""

    def __init__(self, browser: tuple[str, BrowserPurchases]) -> None:
        self.cdp_url, self._buying = browser
        super().__init__(self._buying.guard)

    async def read_checkout(self, url: str | None = None) -> PageReading:
        return await asyncio.to_thread(self._buying.read_checkout, url)

    async def request_purchase(
        self, note: str = "", url: str | None = None, budget: Money | str | None = None
    ) -> PurchaseStatus:
        return await asyncio.to_thread(self._buying.request_purchase, note, url, budget)

    async def purchase_status(self, purchase_id: str, wait_seconds: float = 0) -> PurchaseStatus:
        return await asyncio.to_thread(self._buying.purchase_status, purchase_id, wait_seconds)

    async def fill_card(self, purchase_id: str) -> FilledCard:
        return await asyncio.to_thread(self._buying.fill_card, purchase_id)

    async def cancel_purchase(self, purchase_id: str) -> PurchaseStatus:
        return await asyncio.to_thread(self._buying.cancel_purchase, purchase_id)
