"""The practice shop served as https://www.ifood.com.br on loopback, and a buyer's steps through it.

A step takes a Playwright page and returns once the page has come to rest.
"""

import contextlib
import json
import tempfile
from dataclasses import dataclass
from pathlib import Path

import trustme

from upay3food_demo.ifood.site import ifood_app
from upay3food_demo.serving import serve

HOST = "www.ifood.com.br"
ORIGIN = f"https://{HOST}"


@dataclass(frozen=True)
class Ifood:
    """Start Chromium with `flags` and `mappings`: the host's name then leads to loopback and nowhere else."""

    port: int
    flags = ("--ignore-certificate-errors",)

    @property
    def mappings(self):
        return [f"{HOST} 127.0.0.1:{self.port}"]

    def url(self, path="/inicio"):
        return ORIGIN + path


@contextlib.contextmanager
def serving_ifood():
    with tempfile.TemporaryDirectory() as folder:
        certificate = Path(folder) / "certificate.pem"
        trustme.CA().issue_cert(HOST).private_key_and_cert_chain_pem.write_to_path(str(certificate))
        with serve(ifood_app(), certificate=certificate) as port:
            yield Ifood(port)


def _arrive(page, selector):
    page.wait_for_selector(selector)
    page.evaluate("Promise.allSettled(document.getAnimations().map((moving) => moving.finished))")


def search(page, words):
    if not page.url.startswith(ORIGIN):
        page.goto(f"{ORIGIN}/inicio")
    page.wait_for_selector("main > *")
    page.fill("[name=q]", words)
    page.press("[name=q]", "Enter")
    _arrive(page, "h1 mark")


def open_shop(page, shop):
    """By its card if that is on screen, else by its address."""
    card = page.locator(f'.merchant-card[href="{shop.path}"]')
    if card.count():
        card.click()
    else:
        page.goto(ORIGIN + shop.path)
    _arrive(page, ".merchant-info__title")


def open_dish(page, title):
    page.locator(".grid").get_by_text(title, exact=True).click()
    _arrive(page, ".dish__container")


def add_to_bag(page, title=None, *, quantity=1, toppings=(), note=""):
    """Add the dish of that title, or the open one. The bag opens."""
    if title:
        open_dish(page, title)
    for _ in range(quantity - 1):
        page.click(".dish-action [data-by='1']")
    for topping in toppings:
        page.get_by_label(topping).check()
    if note:
        page.fill("[name=note]", note)
    page.click("[data-do=addDish]")
    _arrive(page, ".drawer__content--after-open")


def change_quantity(page, by, *, line=0):
    for _ in range(abs(by)):
        page.click(f".drawer .counter [data-index='{line}'][data-by='{1 if by > 0 else -1}']")


def open_bag(page):
    page.click(".header-cart")
    _arrive(page, ".drawer__content--after-open")


def close_bag(page):
    page.click(".drawer__close-button")
    _arrive(page, "main")


def go_to_checkout(page):
    page.get_by_text("Escolher forma de pagamento").click()
    _arrive(page, ".checkout__order")


def check_out(page, shop, title, **choices):
    """From anywhere to the checkout, with one dish."""
    open_shop(page, shop)
    add_to_bag(page, title, **choices)
    go_to_checkout(page)


def use_coupon(page):
    """R$ 5,00 off at the checkout. The closed drawer goes on showing the total without it."""
    page.click("[name=coupon][value='500']")
    _arrive(page, ".checkout__order .restaurant-cart-footer__info .row:nth-child(4)")


def ask_to_confirm(page):
    page.click("[data-do=askToConfirm]")
    _arrive(page, ".confirm")


def place_order(page, *, pix_cents=None):
    """On to the Pix page. Its code asks for the total, or for `pix_cents`, which may be "unstated"."""
    page.evaluate("(cents) => sessionStorage.setItem('pix', cents)", json.dumps(pix_cents))
    if not page.locator(".confirm").count():
        ask_to_confirm(page)
    page.click("[data-do=placeOrder]")
    _arrive(page, ".pix-code")


def pay_pix(page):
    page.get_by_text("Simular pagamento").click()
    _arrive(page, ".progress")
