"""`upay3food guard --relay` as a user runs it, with an agent that knows nothing of it."""

import socket

import pytest
from playwright.sync_api import Error, expect

from support.command import json_lines, refusal, upay3food
from support.own_relay import API_KEY
from support.owner_page import card_of, log_in, phone, press
from support.pay_command import running_pay
from support.practice_shop import open_checkout, payment_state, type_card, was_pressed
from support.waiting import wait_until


def guarding(chromium, relay, *flags):
    flags = ["--cdp", chromium.cdp_url, "--relay", relay.url, "--json", *flags]
    return running_pay(*flags, verb="guard", env={"UPAY3FOOD_RELAY_API_KEY": API_KEY})


def nth(guard, name, count=1):
    def found():
        return [event for event in guard.events if event["event"] == name][count - 1 :]

    return wait_until(found, f"{name} number {count}")[0]


def test_she_approves_on_her_phone_and_gets_the_receipt(
    playwright, chromium, shared_chromium, page, site, relay
):
    hers = playwright.chromium.connect_over_cdp(chromium.cdp_url)
    with guarding(shared_chromium, relay) as guard, phone(hers, relay.url) as tab:
        log_in(tab)
        card = guard.events[0]["placeholder"]
        open_checkout(page, site.checkout_url(pay_with="card"))
        type_card(page, card["number"], f"{card['month']}/{card['year'][2:]}", card["cvc"])
        page.click("#pay")
        first = nth(guard, "approval_needed")["purchase_id"]
        expect(card_of(tab, first).locator("img")).not_to_have_js_property("naturalWidth", 0)
        assert (site.received, site.orders) == ([], [])
        press(tab, first, "Approve")
        expect(card_of(tab, first)).to_contain_text("Order number1001Confirmed totalR$ 32,98")
        assert (nth(guard, "ordered")["purchase_id"], payment_state(page)) == (first, "paid")

        with pytest.raises(Error, match="ERR_ABORTED"):
            page.goto(nth(guard, "approval_needed")["approval_url"].replace("127.0.0.1", "localhost"))
        open_checkout(page, site.checkout_url(pay_with="saved"))
        page.click("#pay")
        assert (nth(guard, "failed")["reason"], was_pressed(page)) == ("already_ordered", False)

        open_checkout(page, site.checkout_url(pay_with="pix", shop="acai-do-porto"))
        page.click("#pay")
        press(tab, nth(guard, "approval_needed", 2)["purchase_id"], "Deny")
        assert (nth(guard, "failed", 2)["reason"], was_pressed(page)) == ("not_approved", False)
        assert (guard.stop(), guard.stderr) == (0, "")
    assert ([order.paid_with for order in site.orders], len(site.received)) == (["card"], 1)
    assert [bool(cart["ordered_at"]) for cart in json_lines(upay3food("history", "--json"))] == [True]


def test_on_oscar_a_late_approval_serves_the_next_press_and_a_restart_adds_no_order(
    shared_chromium, page, oscar_en, relay
):
    before = len(oscar_en.orders())
    with guarding(shared_chromium, relay, "--timeout=10") as guard:
        oscar_en.to_basket(page)
        oscar_en.to_preview(page)
        page.click("#place-order", no_wait_after=True)
        asked = nth(guard, "approval_needed")
        assert relay.owner.purchases()[0]["has_picture"]
    assert len(oscar_en.orders()) == before
    relay.owner.approve(asked["purchase_id"])
    with guarding(shared_chromium, relay) as guard:
        page.reload()
        page.dblclick("#place-order", no_wait_after=True)
        ordered = nth(guard, "ordered")
    [order] = oscar_en.orders()[before:]
    [purchase] = relay.owner.purchases()
    assert (ordered["order_number"], purchase["receipt"]["order_number"]) == (order.number, order.number)
    assert (purchase["state"], purchase["total_cents"]) == ("ordered", order.total.cents)


@pytest.fixture
def nobody():
    """An address of our own that refuses connections."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def test_first_mistakes_are_named_before_any_browser_starts(relay, nobody):
    def guard(*flags, key=API_KEY):
        return refusal(upay3food("guard", f"--cdp={nobody}", *flags, env={"UPAY3FOOD_RELAY_API_KEY": key}))

    assert "drop --max-total" in guard("--relay", relay.url, "--max-total=5")
    assert "does not take that API key" in guard("--relay", relay.url, key="wrong")
    assert "`relay serve` is running" in guard("--relay", nobody)
