import asyncio
import contextlib
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import upay3food
from support.card_requests import CARD, NUMBER
from support.own_relay import API_KEY, own_relay
from support.postgres import free_port
from support.practice_shop import open_checkout, payment_state, type_card, was_pressed
from support.waiting import wait_until
from upay3food_domain import InvalidInput, Money
from upay3food_domain.purchases.register import PurchaseRefused


@pytest.fixture
def browser(shared_chromium, relay):
    with upay3food.guard(shared_chromium.cdp_url, relay_url=relay.url) as browser:
        yield browser


def fill(page, card):
    type_card(page, card.number, f"{card.month:02d}/{card.year % 100}", card.cvc)


def by_rule(relay, site, **more):
    relay.owner.set_rules(up_to_cents=3500, shops=[site.shop_origin], **more)


def test_a_late_fee_is_a_new_question_and_the_typed_placeholder_is_still_good(browser, page, site, relay):
    with pytest.raises(InvalidInput, match="no tab shows a checkout"):
        browser.request_purchase()
    open_checkout(page, site.checkout_url(pay_with="card", late_fee=True))
    first = browser.request_purchase(note="Lunch")
    assert (first.state, first.total, browser.request_purchase().purchase_id) == (
        "asked",
        site.total,
        first.purchase_id,
    )
    assert (first.purchase.has_picture, first.purchase.question.note) == (True, "Lunch")
    relay.owner.approve(first.purchase_id)
    assert browser.purchase_status(first.purchase_id, wait_seconds=30).state == "approved"
    fill(page, browser.placeholder)
    page.click("#pay")
    second = wait_until(
        lambda: [each for each in relay.owner.purchases() if each["state"] == "asked"], "a question"
    )[0]
    assert (second["total_cents"], second["earlier_id"], site.received) == (3788, first.purchase_id, [])
    relay.owner.approve(second["purchase_id"])
    assert (browser.wait(60).status, browser.wait(60).order_number) == (200, "1001")
    assert browser.purchase_status(second["purchase_id"]).receipt.confirmed_total == Money(3788)
    assert [browser.cancel_purchase(each).state for each in (first.purchase_id, second["purchase_id"])] == [
        "cancelled",
        "ordered",
    ]


def test_a_payment_page_on_another_origin_is_part_of_the_same_purchase(browser, page, site, relay):
    open_checkout(page, site.checkout_url(hosted=True))
    relay.owner.approve(purchase := browser.request_purchase().purchase_id)
    page.click("#pay")
    page.wait_for_url("http://pagamentos.localhost:*/**")
    assert browser.fill_card(purchase).filled == ("number", "expiry", "cvc")
    page.click("#pay")
    page.wait_for_url(f"{site.shop_origin}/obrigado/1001")
    wait_until(
        lambda: getattr(browser.purchase_status(purchase).receipt, "order_number", None), "the receipt"
    )
    status = browser.purchase_status(purchase)
    assert (status.state, status.receipt.order_number, status.receipt.confirmed_total) == (
        "ordered",
        "1001",
        site.total,
    )
    assert (len(relay.owner.purchases()), len(site.orders)) == (1, 1)
    assert [each.card.digits for each in site.received] == [NUMBER]


def test_a_budget_spares_the_owner_and_a_note_joins_the_question_that_a_press_asked(
    browser, page, site, relay
):
    open_checkout(page, site.checkout_url(pay_with="saved"))
    with pytest.raises(PurchaseRefused) as refused:
        browser.request_purchase(budget="32,97")
    assert (refused.value.reason, relay.owner.purchases()) == ("over_budget", [])
    page.click("#pay")
    [by_the_press] = wait_until(relay.owner.purchases, "the press's question")
    asked = browser.request_purchase(note="Lunch", budget="32,98")
    assert (asked.purchase_id, was_pressed(page)) == (by_the_press["purchase_id"], False)
    assert [each["note"] for each in relay.owner.purchases()] == ["Lunch"]

    started = time.monotonic()
    assert browser.purchase_status(asked.purchase_id, wait_seconds=2.5).state == "asked"
    assert time.monotonic() - started >= 2.5, "one look at the relay takes 2 seconds"
    relay.owner.approve(asked.purchase_id)
    assert browser.wait(60).order_number == "1001"


def test_a_rule_approves_a_rejected_order_is_corrected_and_the_pix_code_reaches_her(
    browser, page, site, relay
):
    by_rule(relay, site)
    open_checkout(page, site.checkout_url(pay_with="saved", decline=True))
    page.click("#pay")
    assert (browser.wait(60).reason, payment_state(page)) == ("order_rejected", "failed")
    [purchase] = relay.owner.purchases()
    status = browser.purchase_status(purchase["purchase_id"])
    assert (status.state, status.receipt.status, status.last_failure.reason) == (
        "approved",
        402,
        "order_rejected",
    )
    page.check("#with-pix")
    page.click("#pay")
    assert browser.wait(60).order_number == "1001"
    wait_until(lambda: relay.owner.purchases()[0]["has_pix"], "the Pix code")
    assert (len(site.orders), browser.purchase_status(status.purchase_id).last_failure) == (1, None)


def test_she_is_told_that_the_bank_is_waiting(browser, page, site, relay):
    by_rule(relay, site)
    open_checkout(page, site.checkout_url(pay_with="saved", challenge=True))
    page.click("#pay")
    wait_until(
        lambda: relay.owner.purchases()[0]["bank_is_waiting"] if relay.owner.purchases() else None,
        "the notice",
    )
    page.frame_locator("#challenge-frame").locator("#approve").click()
    wait_until(lambda: (relay.owner.purchases()[0]["receipt"] or {}).get("order_number"), "the receipt")
    assert (relay.owner.purchases()[0]["bank_is_waiting"], len(site.orders)) == (False, 1)


def test_no_relay_means_no_order_and_a_replaced_placeholder_is_failed_with_a_reason(
    shared_chromium, page, site, tmp_path
):
    def serving(**options):
        return own_relay(tmp_path, site.processor_origin, port=port, **options)

    port, said = free_port(), []
    page.on("console", lambda line: said.append(line.text))
    with contextlib.ExitStack() as stack:
        with serving() as relay:
            browser = stack.enter_context(
                upay3food.guard(shared_chromium.cdp_url, relay_url=relay.url, api_key=API_KEY)
            )
            open_checkout(page, site.checkout_url(pay_with="card"))
            relay.owner.approve(browser.request_purchase().purchase_id)
        page.click("#pay")
        assert (browser.wait(60).reason, was_pressed(page)) == ("relay_unreachable", False)
        fill(page, browser.placeholder)
        with serving(card=CARD | {"number": "4242424242424242"}):
            page.click("#pay")
            assert (browser.wait(60).reason, site.received, site.orders) == ("card_removed", [], [])
            fill(page, browser.placeholder)
            page.click("#pay")
            assert (browser.wait(60).status, browser.wait(60).order_number) == (200, "1001")
    assert sum("upay3food stopped" in line for line in said) == 2


def test_a_launched_browser_offers_the_verbs_to_asyncio(relay):
    async def shop():
        options = {"headless": True, "loopback_only": True}
        async with upay3food.launch(relay_url=relay.url, **options) as browser:
            with pytest.raises(InvalidInput, match="no purchase with that id"):
                await browser.purchase_status("pur_none")
            return browser.cdp_url

    with ThreadPoolExecutor(1) as apart:
        assert apart.submit(asyncio.run, shop()).result().startswith("http://127.0.0.1:")
