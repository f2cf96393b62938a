"""pretix, a ticket shop. Its summary has no subtotal, and its last step has a box to tick."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from upay3food_domain.money import Money

from ..buyer import Buyer
from ..installing import make_environment, once
from ..serving import django_shop
from ..shop import GUEST, MEMBER, PASSWORD, Order, Shop

_CONTINUE = ".checkout-button-row button[type=submit]"


class Pretix(Shop):
    total = Money(5000, "EUR")
    order_button = "button:has-text('Place binding order')"
    confirmation = ".thank-you"

    @classmethod
    @contextlib.contextmanager
    def serving(cls, folder: Path) -> Iterator[Self]:
        once(folder, "packages", lambda: make_environment(folder, "3.11", "pretix==2026.10.1", "whitenoise"))
        with django_shop(folder, {}) as (url, database):
            yield cls(f"{url}/hall/concert", str(database))

    def orders(self) -> list[Order]:
        return self._orders_in_sqlite("SELECT code, total FROM pretixbase_order ORDER BY id")

    def log_in(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url.removesuffix('/concert')}/account/login")
        buyer.fill({"#id_email": MEMBER, "#id_password": PASSWORD})
        buyer.press("login", "form:has(#id_password) [type=submit]", until="a[href*=logout]")

    def fill_bag(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/")
        buyer.fill({"[name=item_1]": "2", "[name=item_2]": "1"})
        buyer.press("product", "#btn-add-to-cart", until="button:has-text('Proceed with checkout')")

    def check_out(self, buyer: Buyer, *, mistake: bool) -> None:
        first_step = "[name=customer_mode], #id_email[name=email]"
        buyer.press("bag", "button:has-text('Proceed with checkout')", until=first_step)
        if buyer.sees("[name=customer_mode]"):
            buyer.tab.check(f"[name=customer_mode][value={'login' if buyer.logged_in else 'guest'}]")
            buyer.press("guest", _CONTINUE, until="#id_email[name=email]")
        if not buyer.logged_in:
            buyer.fill({"#id_email": GUEST})
        buyer.press("address", _CONTINUE, until="[name=payment]")
        buyer.tab.check("[name=payment][value=banktransfer]")
        buyer.press("payment", _CONTINUE, until=self.order_button)
        if mistake:
            buyer.press("mistake", self.order_button, until=".alert-danger, :user-invalid")
        buyer.tab.check("[name^=confirm_]")
