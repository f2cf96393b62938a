"""A card and its order are one purchase, on the practice shop."""

import contextlib

import pytest

from support.pauses import PLACEHOLDER, ScriptedRelay, outcomes, payment_through, words
from support.practice_shop import open_checkout, payment_state, type_card
from support.waiting import wait_until
from support.wire_relay import forwarded, wire_relay
from upay3food_cdp import Interceptor
from upay3food_domain import Approval, Money
from upay3food_files.platforms import BUILTIN_PLATFORMS
from upay3food_html import capture_script, parse_capture
from upay3food_relay_http import HttpRelay

_PLATFORMS = tuple(BUILTIN_PLATFORMS.values())
_READING = {"capture_script": capture_script(), "parse_capture": parse_capture, "page_timeout": 45}


@pytest.fixture(scope="module")
def forwarding():
    with wire_relay(forwarded(PLACEHOLDER, "4242424242424242")) as relay:
        yield HttpRelay(relay.url, api_key="key")


@pytest.fixture
def pay(shared_chromium, forwarding):
    """`pay(limit)` guards the browser until the test ends, and gives the guard."""
    with contextlib.ExitStack() as stack:

        def attach(limit, relay=forwarding, platforms=_PLATFORMS):
            approval = Approval(max_total=Money.parse(limit))
            payment = payment_through(relay, approval=approval, platforms=platforms)
            guard = stack.enter_context(
                Interceptor.attach(shared_chromium.cdp_url, payment, **_READING)
            ).guard
            stack.callback(guard.finish, grace=0)
            return guard

        yield attach


def check_out(page, url):
    open_checkout(page, url)
    if page.is_checked("#with-card"):
        type_card(page, PLACEHOLDER)
    page.click("#pay")


@pytest.mark.parametrize("variant", [{"pay_with": "card"}, {"review": True}, {"challenge": True}], ids=str)
def test_the_card_goes_and_then_its_order(variant, page, site, pay):
    payment = pay("50")
    check_out(page, site.checkout_url(**variant))
    if "review" in variant:
        page.click("#place")
    if "challenge" in variant:
        wait_until(lambda: "ordered" in words(payment), "the order to be reported as not seen")
        assert (outcomes(payment)[-1].receipt.verdict, site.orders) == ("not_seen", [])
        page.frame_locator("#challenge-frame").locator("#approve").click()
    told = ["relayed", "ordered", *(["ordered"] if "challenge" in variant else [])]
    assert words(payment, len(told)) == told
    receipt, [order] = outcomes(payment)[-1].receipt, site.orders
    assert (receipt.order_number, receipt.confirmed_total, order.paid_with) == (
        order.number,
        site.total,
        "card",
    )


def test_a_fee_on_the_review_step_stops_the_order_after_the_card_went(page, site, pay):
    payment = pay("35")
    check_out(page, site.checkout_url(review=True, late_fee=True))
    page.click("#place")
    wait_until(lambda: "total_changed" in words(payment), "the press to be stopped")
    assert (page.get_attribute("#status", "data-state"), site.orders) == ("review", [])
    assert (words(payment)[0], outcomes(payment)[-1].card_sent) == ("relayed", "yes")


def test_a_declined_card_is_called_so_and_pix_can_follow_it(page, site, pay):
    payment = pay("50")
    check_out(page, site.checkout_url(decline=True))
    assert (payment_state(page), outcomes(payment, 1)[0].to_dict()["declined"]) == ("failed", True)
    page.check("#with-pix")
    page.click("#pay")
    assert words(payment, 3) == ["relayed", "order_rejected", "ordered"]
    assert [each.paid_with for each in site.orders] == ["pix"]


def test_a_confirmation_that_shows_another_total_is_on_the_receipt(page, site, pay):
    payment = pay("35")
    check_out(page, site.checkout_url(pay_with="saved", charges_more=True))
    receipt = outcomes(payment, 1)[0].receipt
    assert (receipt.approved_total, receipt.confirmed_total) == (Money(3298), Money(3788))
    assert receipt.to_dict()["total_differs"]


@pytest.mark.parametrize(
    ("limit", "earlier_site", "platforms", "outcome"),
    [
        ("50", "acai-da-praca", (), "relayed"),
        ("10", "acai-da-praca", (), "total_changed"),
        ("50", "acai-do-porto", (), "quote_invalid"),
        ("50", "acai-da-praca", None, "quote_invalid"),
    ],
)
def test_a_card_step_with_no_total_relies_on_the_shops_last_step_only_if_orders_are_gated(
    limit, earlier_site, platforms, outcome, page, site, pay
):
    payment = pay(limit, ScriptedRelay(), platforms)
    open_checkout(page, site.checkout_url(shop=earlier_site, pay_with="saved"))
    card_step = f"{site.shop_origin}/card-step"
    page.evaluate(
        "to => (document.querySelector('h1').innerHTML = `<a href=${to}>Trocar cartão</a>`)", card_step
    )
    page.click("h1 a")
    page.wait_for_url(card_step)
    page.evaluate("number => fetch('/card', {method: 'POST', body: number}).catch(String)", PLACEHOLDER)
    assert words(payment, 1) == [outcome]
