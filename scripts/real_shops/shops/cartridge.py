"""Cartridge with its card step, which posts a test card to the shop itself and charges nothing.

Every step says "Next". The last has no field, so the mistake is in the card step.
"""

import contextlib
import shutil
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path
from typing import Self

from upay3food_domain.money import Money

from ..buyer import Buyer
from ..installing import make_environment, once, run
from ..serving import django_shop
from ..shop import GUEST, MEMBER, PASSWORD, Order, Shop

_PACKAGES = ("cartridge==1.3.4", "django<4.1", "setuptools<80", "whitenoise<6")
_NEXT = ".checkout-form [value=Next]"
_DETAILS = {
    "first_name": "Test",
    "last_name": "Buyer",
    "street": "100 Test Street",
    "city": "Springfield",
    "state": "IL",
    "postcode": "62701",
    "country": "United States",
    "phone": "2175550100",
    "email": GUEST,
}


class Cartridge(Shop):
    total = Money(2700, "USD")
    order_button = "form:has(.confirmation) [value=Next]"
    confirmation = "body#complete"
    confirmation_shows = ()

    @classmethod
    @contextlib.contextmanager
    def serving(cls, folder: Path) -> Iterator[Self]:
        once(folder, "packages", lambda: make_environment(folder, "3.9", *_PACKAGES))
        once(folder, "project", lambda: _make_project(folder))
        with django_shop(folder, {"LOCPATH": str(folder / "locales")}) as (url, database):
            yield cls(url, str(database))

    def orders(self) -> list[Order]:
        return self._orders_in_sqlite("SELECT id, total FROM shop_order ORDER BY id")

    def log_in(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/accounts/login/")
        buyer.fill({"#id_username": MEMBER, "#id_password": PASSWORD})
        buyer.press("login", ".form-actions [type=submit]", until="text=Successfully logged in")

    def fill_bag(self, buyer: Buyer) -> None:
        buyer.tab.goto(f"{self.url}/shop/product/ceramic-mug/")
        buyer.fill({"#id_quantity": "2"})
        buyer.press("product", "[name=add_cart]", until="text=Item added to cart")

    def check_out(self, buyer: Buyer, *, mistake: bool) -> None:
        buyer.press("bag", ".cart-form a:has-text('Go to Checkout')", until=_NEXT)
        # The shop resumes a checkout at the step that it had reached.
        if buyer.sees("#id_billing_detail_first_name"):
            buyer.fill({f"#id_billing_detail_{name}": text for name, text in _DETAILS.items()})
            buyer.press("address", _NEXT, until="#id_card_number")
        buyer.fill({"#id_card_name": "Test Buyer", "#id_card_number": "4242424242424242"})
        buyer.tab.check("[name=card_type][value=Visa]")
        buyer.tab.select_option("#id_card_expiry_year", str(datetime.now(UTC).year + 2))
        if mistake:
            buyer.press("mistake", _NEXT, until=".has-error, :user-invalid")
        buyer.fill({"#id_card_ccv": "123"})
        buyer.press("card", _NEXT, until=self.order_button)


def _make_project(folder: Path) -> None:
    for name in ("project", "locales"):
        shutil.rmtree(folder / name, ignore_errors=True)
        (folder / name).mkdir()
    run(folder / "venv/bin/mezzanine-project", "-a", "cartridge", "store", "project", cwd=folder)
    settings = folder / "project/store/settings.py"
    settings.write_text(settings.read_text().replace('# "mezzanine.accounts"', '"mezzanine.accounts"'))
    # It formats prices with this locale, which a Linux may lack. macOS has it, and has no such sources.
    if Path("/usr/share/i18n/locales/en_US").exists():
        run("localedef", "-i", "en_US", "-f", "UTF-8", "locales/en_US.UTF-8", cwd=folder)
