"""EverShop, paid on delivery. Its checkout is one React page, and the mistake is a missing email."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Self

import psycopg

from upay3food_domain.money import Money

from ..buyer import Buyer
from ..servers.evershop_server import serving_evershop
from ..shop import GUEST, MEMBER, PASSWORD, Order, Shop

_EMAIL = "[name='contact.email']"
_ADDRESS = {
    "full_name": "Test Buyer",
    "telephone": "2175550100",
    "address_1": "100 Test Street",
    "city": "Springfield",
    "postcode": "62701",
}


class EverShop(Shop):
    total = Money(2200, "USD")
    order_button = "button:has-text('Place Order')"
    confirmation = "text=Thank you"

    @classmethod
    @contextlib.contextmanager
    def serving(cls, folder: Path) -> Iterator[Self]:
        with serving_evershop(folder) as (url, database):
            yield cls(url, database)

    def orders(self) -> list[Order]:
        with psycopg.connect(self.database) as database:
            rows = database.execute('SELECT order_number, grand_total FROM "order" ORDER BY order_id')
            return [self._order(*row) for row in rows]

    def log_in(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/account/login", wait_until="networkidle")
        buyer.fill({"[name=email]": MEMBER, "[name=password]": PASSWORD})
        buyer.press(
            "login",
            "form:has([name=password]) button:has-text('Sign In')",
            until="body:not(:has([name=password]))",
        )

    def fill_bag(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/ceramic-mug", wait_until="networkidle")
        buyer.fill({"[name=qty]": "2"})
        buyer.press("product", "button:has-text('Add to cart')", until="text=Subtotal")
        buyer.tab.goto(f"{self.url}/cart", wait_until="networkidle")

    def check_out(self, buyer: Buyer, *, mistake: bool) -> None:
        buyer.press("bag", "main :is(a, button):has-text('Checkout')", until="[name='shippingAddress.city']")
        tab = buyer.tab
        tab.wait_for_load_state("networkidle")
        if not (buyer.logged_in or mistake):
            buyer.fill({_EMAIL: GUEST})
        buyer.fill({f"[name='shippingAddress.{name}']": text for name, text in _ADDRESS.items()})
        for field, choice in (("country", "United States"), ("province", "Illinois")):
            option = f"[role=option]:has-text('{choice}')"
            box = f"[id='field-shippingAddress.{field}']"
            buyer.press(field, box, until=option)
            buyer.press(f"{field}-list", option, until=f"{box}:has-text('{choice}')")
        buyer.press("delivery", "text=Standard delivery", until="text=$22.00")
        buyer.press("payment", "text=Cash on Delivery", until=self.order_button)
        if mistake:
            buyer.press("mistake", self.order_button, until="text=Email is required")
            buyer.fill({_EMAIL: GUEST})
