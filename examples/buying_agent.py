"""An agent that asks the owner, and pays without holding her card. The selectors are the practice shop's.

UPAY3FOOD_RELAY_API_KEY=... python buying_agent.py RELAY_URL CHECKOUT_URL
"""

import sys

from playwright.sync_api import sync_playwright

import upay3food

# For a real shop, drop loopback_only.
with (
    upay3food.launch(relay_url=sys.argv[1], headless=True, loopback_only=True) as browser,
    sync_playwright() as playwright,
):
    page = playwright.chromium.connect_over_cdp(browser.cdp_url).contexts[0].new_page()
    page.goto(sys.argv[2], wait_until="networkidle")
    purchase = browser.request_purchase(note="An açaí for the afternoon")
    print(f"Approve {purchase.total} at {purchase.approval_url}", flush=True)
    if browser.purchase_status(purchase.purchase_id, wait_seconds=600).state == "approved":
        browser.fill_card(purchase.purchase_id)
        page.click("#pay")
        while isinstance(outcome := browser.wait(timeout=90), upay3food.CardRelayed):
            print("The card went; the order follows.")
        print(outcome.to_dict())
