"""Capturing each cart's last step in a browser, and scoring it against the order that follows."""

import contextlib
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from benchmarks.scoring import report, score
from support.chromium import running_chromium
from support.postgres import free_port
from support.requirements import REPOSITORY
from upay3food_domain.currencies import minor_digits
from upay3food_html import capture_script

from ..installing import SetupError
from ..serving import SERVERS, listening
from ..shop import Shop
from ..shops import SHOPS
from ..shops.oscar import Oscar
from . import django_shops
from .cart import MARKETS, Cart, cart_of
from .evershop import evershop
from .visitor import Visitor

Way = Callable[[Shop, Visitor, Cart], Iterator[str]]

# Each shop with the countries whose language it has. EverShop has English alone, in any currency.
_WAYS: dict[str, tuple[Way, str]] = {
    "oscar": (django_shops.oscar, " ".join(MARKETS)),
    "pretix": (django_shops.pretix, " ".join(MARKETS)),
    "evershop": (evershop, "US GB CA IN BR DE CH SE PL JP"),
    "cartridge": (django_shops.cartridge, "US GB IN BR DE CH FR ES IT FI SE PL CZ"),
    "shuup": (django_shops.shuup, "US GB CA IN BR ES IT FI SE JP CN"),
}
_CLOSED_SUMMARY = "button[aria-expanded=false]:visible:has-text('Order summary')"


def read_carts(names: list[str], shops: Path, carts: int, seed: int, keep: Path | None) -> bool:
    """Whether no total was wrong. Each shop has its share of the carts, and a folder of them in `keep`."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, sync_playwright() as playwright:
        scored = []
        with running_chromium(Path(scratch)) as chromium:
            browser = playwright.chromium.connect_over_cdp(chromium.cdp_url)
            for name in names:
                folder = (keep or Path(scratch)) / name
                folder.mkdir(parents=True, exist_ok=True)
                numbers = range(list(SHOPS).index(name), carts, len(SHOPS))
                own = [cart_of(name, number, seed, _WAYS[name][1]) for number in numbers]
                with _serving(name, shops / name) as shop, (folder / "expected.jsonl").open("w") as labels:
                    for cart in own:
                        print(
                            json.dumps(_buy(shop, _WAYS[name][0], cart, browser, folder)),
                            file=labels,
                            flush=True,
                        )
                pages = list(score(folder))
                print(f"{name}: {len(pages)} carts", *report(pages, each_page=True), sep="\n", flush=True)
                scored += pages
    print(f"all: {len(scored)} carts", *report(scored, each_page=False), sep="\n")
    return not any(page.outcome == "wrong" for page in scored)


def _buy(shop: Shop, way: Way, cart: Cart, browser: Browser, folder: Path) -> dict[str, object]:
    """The label of the page that it saves."""
    earlier, file = len(shop.orders()), folder / f"{cart.code}.capture"
    with Visitor(shop.url, cart) as visitor:
        for last_step in way(shop, visitor, cart):
            file.write_text(_capture(browser, last_step, visitor, cart), encoding="utf-8")
    if len(orders := shop.orders()[earlier:]) != 1:
        raise SetupError(f"{len(orders)} orders were made of {cart}")
    # The shops' tables are read in hundredths.
    minor_units = round(orders[0].total.cents * 10 ** minor_digits(cart.currency) / 100)
    truth = {"expect": "total", "total_cents": minor_units, "currency": cart.currency}
    return {"file": file.name, **truth, "cart": asdict(cart)}


def _capture(browser: Browser, url: str, visitor: Visitor, cart: Cart) -> str:
    width, height = cart.window
    with browser.new_context(viewport={"width": width, "height": height}, locale=cart.language) as context:
        context.add_cookies(
            [{"name": one.name, "value": one.value or "", "url": url} for one in visitor.cookies.jar]
        )
        tab = context.new_page()
        tab.goto(url, wait_until="networkidle", timeout=120_000)
        # A narrow EverShop closes its summary, and the reader's `no_summary` tells the buyer to open it.
        for toggle in tab.locator(_CLOSED_SUMMARY).all():
            toggle.click()
            tab.locator("text=Sub total").locator("visible=true").wait_for()
            tab.wait_for_function("document.getAnimations().every((one) => one.playState !== 'running')")
        tab.evaluate(capture_script())
        return str(tab.evaluate("upay3foodCapture.now()"))


@contextlib.contextmanager
def _serving(name: str, folder: Path) -> Iterator[Shop]:
    """The tests' Oscar has one market, so it is started here with a server that takes on any."""
    if name != "oscar":
        with SHOPS[name].serving(folder) as shop:
            yield shop
        return
    with tempfile.TemporaryDirectory() as scratch:
        port, database = free_port(), f"{scratch}/oscar.sqlite3"
        command = [sys.executable, "-Wignore", str(SERVERS / "oscar_carts.py"), database, str(port)]
        with listening(command, port, Path(scratch), {"PYTHONPATH": str(REPOSITORY / "tests")}):
            yield Oscar(f"http://127.0.0.1:{port}", database)
