"""An agent that pays a checkout and never holds the card. The selectors are the practice shop's.

UPAY3FOOD_RELAY_API_KEY=... python playwright_agent.py CHECKOUT_URL authorization.json
"""

import json
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

import upay3food

checkout_url, authorization = sys.argv[1], json.loads(Path(sys.argv[2]).read_bytes())
card = authorization["placeholder"]

with (
    upay3food.launch(headless=True, loopback_only=True) as browser,  # For a real shop, drop loopback_only.
    browser.pay(authorization=authorization) as payment,
    sync_playwright() as playwright,
):
    page = playwright.chromium.connect_over_cdp(browser.cdp_url).contexts[0].new_page()
    page.goto(checkout_url)
    form = page.frame_locator("#card-frame")
    form.locator("#card-number").fill(card["number"])
    form.locator("#card-expiry").fill(f"{card['month']}/{card['year'][-2:]}")
    form.locator("#card-cvc").fill(card["cvc"])
    form.locator("#card-name").fill("Cliente de Teste")
    page.click("#pay")
    print(json.dumps(payment.wait(timeout=90).to_dict()))
    # "relayed" means that the card went. Only the shop can say that it took the order.
    print(page.wait_for_selector("#status:is([data-state=paid], [data-state=failed])").inner_text())
