"""Which cart a Pix page or a confirmation page follows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import urlsplit

from upay3food_domain.prices.carts import CART_LIFE
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.shops import can_be_told_apart, same_shop
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import PageContext, PageReading

ORDER_LIFE = timedelta(hours=24)
"""How long an order's tracking page is still known to be that order's."""


def last_checkout(carts: Iterable[MarketObservation], at: datetime) -> MarketObservation | None:
    """The latest checkout of the hour before `at`, or the latest bag where no checkout was seen."""
    recent = (cart for cart in carts if at - CART_LIFE < cart.observed_at <= at)
    return max(recent, key=lambda cart: (cart.stage is PageContext.CHECKOUT, cart.observed_at), default=None)


def could_precede(page: PageReading, carts: Iterable[MarketObservation]) -> list[MarketObservation]:
    """The earlier carts of the page's site, and of its shop if it names one."""
    return [
        cart
        for cart in carts
        if cart.source == page.source
        and cart.observed_at <= page.observed_at
        and (same_shop(page, cart) or not can_be_told_apart(page, cart))
    ]


def confirm(page: PageReading, carts: Sequence[MarketObservation]) -> MarketObservation | None:
    """The cart that `page` confirms, marked as ordered. The same page seen again never marks another."""
    ref, earlier = _order_ref(page.url), could_precede(page, carts)
    if isinstance(page.quote, ValidQuote):
        earlier = [cart for cart in earlier if cart.quote.total == page.quote.total]
    orders = {cart.ordered_at: cart for cart in earlier if cart.ordered_at}
    if known := next((order for order in orders.values() if ref and order.order_ref == ref), None):
        return known
    # A cart left before the last order was abandoned for it.
    fresh = [cart for cart in earlier if not cart.ordered_at and all(cart.observed_at > at for at in orders)]
    cart = last_checkout(fresh, page.observed_at)
    if cart is None:
        return None if ref else last_checkout(orders.values(), page.observed_at)
    return replace(cart, ordered_at=page.observed_at, order_ref=ref)


def _order_ref(url: str | None) -> str | None:
    """A digest of the parts of the path that hold digits. `/checkout/success` names no one order."""
    try:
        path = urlsplit(url or "").path
    except ValueError:
        return None
    numbered = [part for part in path.split("/") if any(letter.isdigit() for letter in part)]
    return digest("order", numbered) if numbered else None
