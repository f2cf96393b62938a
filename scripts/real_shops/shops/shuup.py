"""Shuup. Its last step has a box to tick, and a button that says "Please wait..." once it is pressed."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from upay3food_domain.money import Money

from ..buyer import Buyer
from ..installing import add_packages, make_environment, once, python_of, run
from ..serving import django_shop
from ..shop import GUEST, MEMBER, PASSWORD, Order, Shop

_ADDRESS = {
    "name": "Test Buyer",
    "phone": "2175550100",
    "email": GUEST,
    "street": "100 Test Street",
    "postal_code": "00100",
    "city": "Helsinki",
}


class Shuup(Shop):
    total = Money(2100, "EUR")
    order_button = "button:has-text('Place Order')"
    confirmation = "text=Thank you for your order"
    confirmation_shows = ("total",)

    @classmethod
    @contextlib.contextmanager
    def serving(cls, folder: Path) -> Iterator[Self]:
        once(folder, "packages", lambda: _install(folder))
        with django_shop(folder, {}) as (url, database):
            yield cls(url, str(database))

    def orders(self) -> list[Order]:
        query = "SELECT identifier, taxful_total_price_value FROM shuup_order ORDER BY id"
        return self._orders_in_sqlite(query)

    def log_in(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/login/")
        buyer.fill({"#id_auth_for_username": MEMBER, "#id_auth_for_password": PASSWORD})
        buyer.press("login", "button:has-text('Log in')", until="body:has(a[href*=logout])")

    def fill_bag(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/p/1-mug/")
        buyer.fill({"[name=quantity]": "2"})
        buyer.press("product", "button:has-text('Add to cart')", until="body:not(:has-text('Cart (0)'))")
        buyer.tab.goto(f"{self.url}/basket/")

    def check_out(self, buyer: Buyer, *, mistake: bool) -> None:
        onward, name = "button:has-text('Continue')", "#id_billing-name"
        as_guest = "button:has-text('Checkout as Guest')"
        buyer.press("bag", "a:has-text('Proceed to checkout')", until=f"{as_guest}, {name}")
        if buyer.sees(as_guest):
            buyer.press("guest", as_guest, until=name)
        buyer.fill({f"#id_billing-{field}": text for field, text in _ADDRESS.items()})
        buyer.tab.select_option("#id_billing-country", "FI", force=True)
        buyer.tab.click("label[for=same_as_billing]")
        buyer.press("address", onward, until="text=Standard delivery")
        buyer.press("payment", onward, until=self.order_button)
        if mistake:
            buyer.press("mistake", self.order_button, until=".has-error, form:has(:user-invalid)")
        buyer.tab.click("label[for=id_accept_terms]")


def _install(folder: Path) -> None:
    """Two of its requirements are run together by a typo, which only an old pip lets pass."""
    make_environment(folder, "3.8", "pip==20.2.4")
    pip = (python_of(folder), "-m", "pip", "install", "--no-deps", "--no-compile", "--upgrade")
    run(*pip, "--target=code", "shuup==3.1.0", cwd=folder)
    metadata = (folder / "code/shuup-3.1.0.dist-info/METADATA").read_text()
    required = re.findall(r"^Requires-Dist: (?!toml)(.+)", metadata, re.MULTILINE)
    add_packages(folder, *required, "toml", "pytz", "markupsafe<2.1", "setuptools<58", "whitenoise<6")
