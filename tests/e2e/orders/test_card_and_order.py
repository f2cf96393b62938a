"""A card and its order are one purchase, on the practice shop."""

from functools import partial

import pytest

from support.pauses import PLACEHOLDER, ScriptedRelay, outcomes, payment_through, words
from support.practice_shop import open_checkout, payment_state, type_card
from support.waiting import wait_until
from support.ways_to_order import counting_shop
from support.wire_relay import forwarded, wire_relay
from upay3food_demo import practice_checkout
from upay3food_domain import Money
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS
from upay3food_relay_http import HttpRelay


@pytest.fixture(scope="module")
def running():
    with practice_checkout() as site, wire_relay(forwarded(PLACEHOLDER, "4242424242424242")) as relay:
        yield site, HttpRelay(relay.url, api_key="key")


@pytest.fixture
def site(running):
    running[0].orders.clear()
    return running[0]


@pytest.fixture
def pay(running, approve):
    return partial(approve, make=partial(payment_through, running[1]), platforms=BUILTIN_PLATFORMS.values())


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
    assert (payment_state(page), words(payment, 2), site.orders) == (
        "failed",
        ["relayed", "total_changed"],
        [],
    )
    assert (outcomes(payment)[1].card_sent, outcomes(payment)[1].order_sent) == ("yes", "no")


def test_a_declined_card_is_called_so_and_pix_can_follow_it(page, site, pay):
    payment = pay("50")
    check_out(page, site.checkout_url(decline=True))
    assert (payment_state(page), outcomes(payment, 1)[0].to_dict()["declined"]) == ("failed", True)
    page.check("#with-pix")
    page.click("#pay")
    assert (outcomes(payment, 2)[1].order_number, [each.paid_with for each in site.orders]) == (
        "1001",
        ["pix"],
    )


def test_a_confirmation_that_shows_another_total_is_on_the_receipt(page, site, approve):
    gate = approve("35")
    check_out(page, site.checkout_url(pay_with="saved", charges_more=True))
    receipt = outcomes(gate, 1)[0].receipt
    assert (receipt.approved_total, receipt.confirmed_total) == (Money(3298), Money(3788))
    assert receipt.to_dict()["total_differs"]


@pytest.mark.parametrize(
    ("limit", "earlier_site", "platforms", "outcome"),
    [
        ("50", "shop", (), "relayed"),
        ("10", "shop", (), "total_changed"),
        ("50", "other", (), "quote_invalid"),
        ("50", "shop", None, "quote_invalid"),
    ],
)
def test_a_card_step_with_no_total_relies_on_the_shops_last_step_only_if_orders_are_gated(
    limit, earlier_site, platforms, outcome, page, approve
):
    payment = approve(limit, make=partial(payment_through, ScriptedRelay()), platforms=platforms)
    with counting_shop() as shop:
        page.goto(shop.url("<button>Continuar</button>", site=earlier_site))
        page.click("button")
        page.goto(shop.url("<h1>Cartão</h1>", summary=""))
        page.evaluate("number => post('/card', number)", PLACEHOLDER)
    assert words(payment, 1) == [outcome]
