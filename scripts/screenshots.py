"""Retake the pictures in docs/images from the real extension on the practice shops.

chrome://extensions is in Portuguese only if the browser has that language (Debian: chromium-l10n).
"""

import os
import sys
import tempfile
from pathlib import Path

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY / "tests"))

from support import ifood  # noqa: E402
from support.extension import running_extension  # noqa: E402
from support.oscar.shop import serving_oscar  # noqa: E402
from support.packed import pack_extension  # noqa: E402
from upay3food_demo.ifood.shops import PONTO, PRACA, TROPICAL  # noqa: E402

IMAGES = REPOSITORY / "docs" / "images"


def photograph_popup(extension, page, name, *, scheme="light", search=None):
    with extension.popup(page, open_it=lambda: extension.click_toolbar_button(page)) as popup:
        popup.emulate_media(color_scheme=scheme)
        if search:
            popup.click("#tab-best")
            popup.keyboard.type(f"{search}\n")
            popup.wait_for_selector("[data-card=winner]")
        popup.wait_for_function(
            "() => Math.abs(innerHeight - Math.min(600, document.body.offsetHeight)) <= 2"
        )
        popup.screenshot(path=IMAGES / name)


def photograph_extensions_page(extension):
    manager = extension.open("chrome://extensions")
    manager.set_viewport_size({"width": 1000, "height": 400})
    manager.click("#devMode")
    manager.wait_for_selector("#devDrawer[expanded]")
    for control in ("#devMode", "#loadUnpacked"):
        manager.locator(control).evaluate(
            "(it) => it.style = 'outline: 3px solid #e0912a; outline-offset: 4px'"
        )
    manager.screenshot(path=IMAGES / "extensions-page.png", animations="disabled")


def main():
    os.environ["LANGUAGE"] = "pt_BR"
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        ifood.serving_ifood() as site,
        running_extension(
            Path(folder),
            *site.flags,
            "--screen-info={2800x2000 devicePixelRatio=2}",
            mappings=site.mappings,
            packed=pack_extension(Path(folder, "upay3food.zip")),
        ) as extension,
    ):
        page = extension.welcome()
        page.bring_to_front()
        page.screenshot(path=IMAGES / "welcome.png", scale="css")
        for shop, title in ((TROPICAL, "Açaí Tropical 700ml"), (PONTO, "Copo de Açaí 700ml")):
            ifood.open_shop(page, shop)
            extension.snapshot(page)
            ifood.check_out(page, shop, title)
            extension.snapshot(page)
        ifood.open_shop(page, PRACA)
        photograph_popup(extension, page, "popup-menu-dark.png", scheme="dark")
        photograph_popup(extension, page, "popup-best.png", search="açaí 500ml até R$ 25")
        ifood.check_out(page, PRACA, "Açaí 700ml")
        photograph_popup(extension, page, "popup.png")
        page.screenshot(path=IMAGES / "badge.png", scale="css")
        with serving_oscar("pt-br", Path(folder)) as shop:
            shop.to_basket(page)
            shop.to_preview(page)
            photograph_popup(extension, page, "popup-shop.png")
        photograph_extensions_page(extension)


if __name__ == "__main__":
    main()
