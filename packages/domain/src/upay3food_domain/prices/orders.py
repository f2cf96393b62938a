"""Finds the cart that a Pix page, a confirmation or a past order belongs to. In doubt, it finds none."""

from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from typing import Literal, TypeAlias
from urllib.parse import urlsplit

from upay3food_domain.prices.carts import CART_LIFE
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.shops import can_be_told_apart, same_shop
from upay3food_domain.prices.tabs import TabCheckout
from upay3food_domain.reading.page_reading import PageContext, PageReading

Unmatched: TypeAlias = Literal[
    "not_seen", "not_validated", "several", "no_date", "no_total", "cancelled", "forgotten"
]


def agrees(page: PageReading, cart: MarketObservation) -> bool:
    """Whatever the page says of its site, its shop and its total is the cart's."""
    total = page.quote.offered if page.quote else None
    return (
        cart.source == page.source
        and (same_shop(page, cart) or not can_be_told_apart(page, cart))
        and total in (None, cart.quote.total)
    )


def in_its_tab(page: PageReading, checkouts: Sequence[TabCheckout]) -> MarketObservation | Unmatched:
    if not checkouts or checkouts[0].source != page.source:
        return "not_seen"
    cart = checkouts[0].cart
    return "not_validated" if cart is None else cart if agrees(page, cart) else "not_seen"


def only_checkout(
    carts: Iterable[MarketObservation], checkouts: Sequence[TabCheckout], at: datetime
) -> MarketObservation | Unmatched:
    """With no tab to go by: the one checkout of the hour before `at`, or the one bag if there was none."""
    recent = [cart for cart in carts if at - CART_LIFE < cart.observed_at <= at]
    # A cart left before the last order was abandoned for it.
    orders = [cart.ordered_at for cart in recent if cart.ordered_at and cart.ordered_at <= at]
    fresh = [cart for cart in recent if not orders or cart.observed_at > max(orders)]
    found = [cart for cart in fresh if cart.stage is PageContext.CHECKOUT] or fresh
    found = found or [cart for cart in recent if orders and cart.ordered_at == max(orders)]
    if any(one.cart is None and all(one.at >= cart.observed_at for cart in found) for one in checkouts):
        return "not_validated"
    return "several" if found[1:] else found[0] if found else "not_seen"


def order_ref(url: str | None) -> str | None:
    """A digest of the parts of the path that hold digits. `/checkout/success` names no one order."""
    try:
        path = urlsplit(url or "").path
    except ValueError:
        return None
    numbered = [part for part in path.split("/") if any(letter.isdigit() for letter in part)]
    return digest("order", numbered) if numbered else None


def cart_behind(
    page: PageReading, placed_at: datetime, carts: Iterable[MarketObservation]
) -> MarketObservation | None:
    """The cart that became a past order, where its confirmation was missed or named no order."""
    found = [
        cart
        for cart in carts
        if cart.order_ref is None and agrees(page, cart) and same_shop(page, cart)
        if -timedelta(minutes=5) < placed_at - cart.observed_at < CART_LIFE
    ]
    return min(found, key=lambda cart: abs(placed_at - cart.observed_at), default=None)
