"""django-oscar, as the tests run it. Its last step has no field, so the mistake is in the address."""

import contextlib
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from support.oscar.goods import GOODS
from support.oscar.shop import serving_oscar
from upay3food_domain.money import Money

from ..buyer import Buyer
from ..shop import GUEST, MEMBER, PASSWORD, Order, Shop


class Oscar(Shop):
    total = Money(1685, "GBP")
    order_button = "#place-order"
    confirmation = "h1:has-text('confirmation')"

    @classmethod
    @contextlib.contextmanager
    def serving(cls, folder: Path) -> Iterator[Self]:
        with tempfile.TemporaryDirectory() as scratch, serving_oscar("en-gb", Path(scratch)) as shop:
            yield cls(shop.url, str(shop.database))

    def orders(self) -> list[Order]:
        return self._orders_in_sqlite("SELECT number, total_incl_tax FROM order_order ORDER BY id")

    def log_in(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/accounts/login/")
        buyer.fill({"#id_login-username": MEMBER, "#id_login-password": PASSWORD})
        buyer.press("login", "[name=login_submit]", until="text=Welcome back")

    def fill_bag(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/catalogue/product_1/")
        buyer.press("product", "#add_to_basket_form [type=submit]", until="text=has been added")
        buyer.tab.goto(f"{self.url}/basket/")

    def check_out(self, buyer: Buyer, *, mistake: bool) -> None:
        onward, standard = "#new_shipping_address [type=submit]", "form:has([value=standard]) [type=submit]"
        buyer.press("bag", "a:has-text('Proceed to checkout')", until=f"#id_username, {onward}")
        if not buyer.logged_in:
            buyer.fill({"#id_username": GUEST})
            buyer.press("guest", "form.card [type=submit]", until=onward)
        address = {"first_name": "Test", "last_name": "Buyer", **GOODS["en-gb"].address}
        fields = {f"#id_{name}": text for name, text in address.items()}
        if mistake:
            buyer.fill(fields | {"#id_postcode": ""})
            buyer.press("mistake", onward, until=".error-block, :user-invalid")
        buyer.fill(fields)
        buyer.press("address", onward, until=standard)
        buyer.press("delivery", standard, until="#view_preview")
        buyer.press("payment", "#view_preview", until=self.order_button)
