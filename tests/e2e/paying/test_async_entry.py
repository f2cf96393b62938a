import asyncio

import pytest
from playwright.async_api import async_playwright

import upay3food
from support.pauses import PLACEHOLDER, brief
from support.wire_relay import refused, wire_relay

POST = "number => fetch('/card', {method: 'POST', body: number}).then(r => r.status, () => 'failed')"


def test_async_with_guards_an_asyncio_agent_until_its_block_ends(shared_chromium, site, caplog):
    async def agent(relay):
        terms = {"transaction_id": "txn_1", "injection_ref": "inj_1", "profile_id": "shopify-card-vault"}
        terms |= {"relay_url": relay.url, "api_key": "key", "placeholder": PLACEHOLDER}
        async with async_playwright() as playwright:
            browser = await playwright.chromium.connect_over_cdp(shared_chromium.cdp_url)
            page = await browser.contexts[0].new_page()
            await page.goto(site.checkout_url())
            async with upay3food.pay(shared_chromium.cdp_url, **terms) as payment:
                with pytest.raises(TimeoutError):
                    await asyncio.wait_for(payment.wait(), 0.05)
                outcome, seen_by_page = await asyncio.gather(payment.wait(), page.evaluate(POST, PLACEHOLDER))
            assert (brief(outcome), seen_by_page) == (("refused", "card_removed", "no"), "failed")
            assert [event.to_dict()["event"] async for event in payment] == ["paused", "refused"]
            assert await page.evaluate(POST, PLACEHOLDER) == 404, (
                "the shop itself answers once we have detached"
            )

    with wire_relay(refused("card_removed")) as relay:
        asyncio.run(agent(relay))
    assert caplog.text.count("totals are not checked") == 1
