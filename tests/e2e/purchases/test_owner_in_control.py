"""What the owner does at the relay holds in the agent's browser, on the practice shop."""

import pytest

import upay3food
from support.practice_shop import open_checkout
from support.waiting import wait_until


@pytest.fixture
def browser(shared_chromium, relay):
    with upay3food.guard(shared_chromium.cdp_url, relay_url=relay.url) as browser:
        yield browser


def approve_and_send_the_card(browser, page, relay, caption):
    page.evaluate("caption => (document.querySelector('#pay').textContent = caption)", caption)
    relay.owner.approve(purchase := browser.request_purchase().purchase_id)
    browser.fill_card(purchase)
    page.click("#pay")
    page.wait_for_selector("#place")
    wait_until(lambda: browser.purchase_status(purchase).state == "ordered", "the first step's outcome")
    return purchase


@pytest.mark.parametrize(("caption", "first_press"), [("Revisar pedido", "no"), ("Pagar", "yes")])
def test_a_late_fee_after_the_card_counts_once(browser, page, site, relay, caption, first_press):
    open_checkout(page, site.checkout_url(review=True, late_fee=True))
    approve_and_send_the_card(browser, page, relay, caption)
    page.click("#place")
    second, first = wait_until(lambda: len(both := relay.owner.purchases()) == 2 and both, "a question")
    assert (second["waits_because"], first["order_sent"]) == (["no_rule", "replaces_earlier"], first_press)
    assert second["shop_name"] == "Açaí da Praça"
    relay.owner.approve(second["purchase_id"])
    wait_until(lambda: relay.owner.purchases()[0]["standing"] == "ordered", "the order")
    spent = [each["spent"] and each["spent"]["cents"] for each in relay.owner.purchases()]
    assert (spent, len(site.orders)) == ([3788, None], 1)


def test_a_pause_and_then_taking_back_each_stop_the_order_after_its_card(browser, page, site, relay):
    def fails_as(reason):
        page.click("#place")
        failure = lambda: browser.purchase_status(purchase).last_failure  # noqa: E731
        wait_until(lambda: getattr(failure(), "reason", None) == reason, reason)
        assert (failure().order_sent, site.orders) == ("no", [])

    open_checkout(page, site.checkout_url(review=True))
    purchase = approve_and_send_the_card(browser, page, relay, "Revisar pedido")
    relay.owner.pause()
    fails_as("paused")
    relay.owner.resume()
    relay.owner.deny(purchase)
    fails_as("not_approved")
    relay.owner.approve(browser.request_purchase().purchase_id)
    page.click("#place")
    wait_until(lambda: site.orders, "the order that she approves anew")
