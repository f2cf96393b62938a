"""Retake docs/images/owner.png, from real purchases on the practice shop."""

import base64
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

REPOSITORY = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(REPOSITORY / "tests"))

import upay3food  # noqa: E402
from support.chromium import running_chromium  # noqa: E402
from support.own_relay import API_KEY, own_relay  # noqa: E402
from support.owner_page import log_in, phone  # noqa: E402
from support.practice_shop import open_checkout  # noqa: E402
from upay3food_demo import practice_checkout  # noqa: E402


def photograph(browser, url, shows, **options):
    with phone(browser, url, is_mobile=True, viewport={"width": 390, "height": 920}, **options) as tab:
        log_in(tab)
        expect(tab.locator(shows)).not_to_have_js_property("naturalWidth", 0)
        expect(tab.locator("[aria-disabled]")).to_have_count(0)
        return base64.b64encode(tab.screenshot()).decode()


def main():
    with ExitStack() as stack:
        enter = stack.enter_context
        folder = Path(enter(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        site, relay = enter(practice_checkout()), enter(own_relay(folder / "relay", card=None))
        agents, hers = (enter(running_chromium(folder / name)) for name in ("agent", "owner"))
        buying = enter(upay3food.guard(agents.cdp_url, relay_url=relay.url, api_key=API_KEY, home=folder))
        connect = enter(sync_playwright()).chromium.connect_over_cdp
        page, browser = connect(agents.cdp_url).contexts[0].new_page(), connect(hers.cdp_url)

        relay.owner.set_rules(day_cents=10_000, month_cents=60_000)
        page.set_viewport_size({"width": 900, "height": 500})
        open_checkout(page, site.checkout_url(pay_with="pix"))
        asked = buying.request_purchase(note="Your usual order, for lunch.")
        pictures = [photograph(browser, relay.url, ".picture")]
        relay.owner.approve(asked.purchase_id)
        page.click("#pay")
        pictures.append(photograph(browser, relay.url, ".qr", locale="pt-BR", color_scheme="dark"))

        sheet = browser.new_page(viewport={"width": 800, "height": 920}, device_scale_factor=1.5)
        images = "".join(f'<img width=390 src="data:image/png;base64,{each}">' for each in pictures)
        sheet.set_content(f'<body style="margin: 0; display: flex; gap: 20px">{images}')
        sheet.screenshot(path=REPOSITORY / "docs" / "images" / "owner.png", omit_background=True)


if __name__ == "__main__":
    main()
