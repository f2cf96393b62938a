"""A real django-oscar shop on loopback, a buyer's steps through it, and what its server knows."""

import contextlib
import sqlite3
import subprocess
import sys
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import httpx
import pytest

from support.oscar.goods import GOODS, GUEST, MEMBER, PASSWORD, VOUCHER, Goods
from support.requirements import REPOSITORY, slow
from upay3food_domain.money import Money


@dataclass(frozen=True)
class Order:
    number: str
    total: Money
    email: str


@dataclass(frozen=True)
class Oscar:
    """`tab` is a Playwright page. A browser context is one buyer, with one basket."""

    url: str
    goods: Goods
    database: Path

    def log_in(self, tab):
        tab.goto(f"{self.url}/accounts/login/")
        tab.fill("#id_login-username", MEMBER)
        tab.fill("#id_login-password", PASSWORD)
        _submit(tab, "[name=login_submit]")

    def to_basket(self, tab, quantities=(2, 1), *, voucher=False):
        """Add so many of each product, in the order of `goods.products`, and show the basket."""
        for number, quantity in enumerate(quantities, 1):
            for _ in range(quantity):
                tab.goto(f"{self.url}/catalogue/product_{number}/")
                _submit(tab, "#add_to_basket_form [type=submit]")
        tab.goto(f"{self.url}/basket/")
        if voucher:
            tab.click("#voucher_form_link a")
            tab.fill("#id_code", VOUCHER)
            _submit(tab, "#voucher_form [type=submit]")

    def to_preview(self, tab, delivery="standard"):
        """From a filled basket to the last step, as a guest unless `log_in` came first."""
        tab.goto(f"{self.url}/checkout/")
        if tab.url.endswith("/checkout/"):
            tab.fill("#id_username", GUEST)
            _submit(tab, "form.card [type=submit]")
        for field, value in {"first_name": "Test", "last_name": "Buyer", **self.goods.address}.items():
            tab.fill(f"#id_{field}", value)
        _submit(tab, "#new_shipping_address [type=submit]")
        _submit(tab, f"form:has([name=method_code][value={delivery}]) [type=submit]")
        _submit(tab, "#view_preview")

    def place_order(self, tab):
        _submit(tab, "#place-order")

    def basket_total(self, tab):
        """What the server would charge this buyer now. It is asked from outside the browser."""
        cookies = {cookie["name"]: cookie["value"] for cookie in tab.context.cookies(self.url)}
        reply = httpx.get(f"{self.url}/server/basket-total", cookies=cookies, trust_env=False, timeout=60)
        return Money(**reply.raise_for_status().json())

    def orders(self):
        """The order table, oldest first. The shop is shared, so compare it with what it was before."""
        query = """
            SELECT number, total_incl_tax, currency, coalesce(email, guest_email)
            FROM order_order LEFT JOIN auth_user ON auth_user.id = user_id ORDER BY order_order.id
        """
        with contextlib.closing(sqlite3.connect(self.database, timeout=60)) as database:
            return [
                Order(number, Money(int(Decimal(str(total)) * 100), currency), email)
                for number, total, currency, email in database.execute(query)
            ]


def _submit(tab, selector):
    with tab.expect_navigation():
        tab.click(selector)


@contextlib.contextmanager
def serving_oscar(language, folder):
    slow("a server")
    database = folder / "oscar.sqlite3"
    command = [sys.executable, "-Wignore", "-m", "support.oscar.server", language, database]
    with subprocess.Popen(command, cwd=REPOSITORY / "tests", stdout=subprocess.PIPE, text=True) as server:
        try:
            port = server.stdout.readline().strip()
            assert port, "Oscar ended before it listened"
            yield Oscar(f"http://127.0.0.1:{port}", GOODS[language], database)
        finally:
            server.kill()


@pytest.fixture(scope="session")
def oscar_pt(tmp_path_factory):
    with serving_oscar("pt-br", tmp_path_factory.mktemp("oscar")) as shop:
        yield shop


@pytest.fixture(scope="session")
def oscar_en(tmp_path_factory):
    with serving_oscar("en-gb", tmp_path_factory.mktemp("oscar")) as shop:
        yield shop


@pytest.fixture(params=["oscar_pt", "oscar_en"])
def oscar(request):
    """Each shop in turn."""
    return request.getfixturevalue(request.param)
