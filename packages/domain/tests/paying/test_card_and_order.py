"""A card and its order as one purchase, with no browser."""

import json
from dataclasses import replace
from datetime import UTC, datetime

import pytest

from support.pauses import (
    PLACEHOLDER,
    SHOP,
    TOKEN,
    ScriptedPause,
    ScriptedRelay,
    aboard,
    card_request,
    outcomes,
    payment_through,
    settling,
    words,
)
from support.waiting import wait_until
from support.ways_to_order import PLATFORMS, SUMMARY, answer
from upay3food_domain import Approval, Money, NoAnswer, Refused, Relayed
from upay3food_domain.paying.browser import BrowserRequest, PageViews, Press
from upay3food_domain.paying.core import watching
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.orders.platforms import BUILTIN_PLATFORMS
from upay3food_html import parse_saved_page

CHECKOUT = parse_saved_page(f"{SUMMARY}<button>Fazer pedido</button>".encode(), modified_at=datetime.now(UTC))
FIRST, SECOND = Press("1", "Fazer pedido"), Press("2", "Fazer pedido")
PAID = Relayed(200, {}, json.dumps({"status": "complete"}))


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.005)


def paying(relay):
    return payment_through(
        relay, approval=Approval(max_total=Money(5000)), platforms=BUILTIN_PLATFORMS.values()
    )


def send(payment, request, shop_says=None):
    payment.settle(pause := ScriptedPause(request, views=PageViews(CHECKOUT), shop_says=shop_says))
    return pause.settlements


def saved_card(payment):
    return send(payment, PLATFORMS["ifood"].request(), PLATFORMS["ifood"].accepted)


def card_that_orders(cents=3298):
    body = f"card[number]={PLACEHOLDER}&expected_amount={cents}".encode()
    return BrowserRequest("POST", "https://api.stripe.com/v1/payment_pages/cs_1/confirm", {}, body)


def intent(press):
    return BrowserRequest("POST", f"{SHOP}/intent", {}, b"{}", press=press)


@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        (PAID, ["relayed", "ordered", "already_ordered"]),
        (NoAnswer(), ["transport", "unknown"]),
        (Relayed(402), ["relayed", "ordered"]),
        (Refused("card_removed"), ["card_removed", "ordered"]),
    ],
)
def test_a_card_request_that_is_the_order_leaves_room_for_no_other_unless_it_failed(outcome, told):
    send(payment := paying(ScriptedRelay(outcome)), card_that_orders())
    went = saved_card(payment) == ["released"]
    assert (words(payment, len(told)), went) == (told, told[-1] == "ordered")


def test_a_card_request_that_is_the_order_must_carry_the_pages_total_and_be_the_only_order():
    payment = paying(relay := ScriptedRelay(PAID))
    send(payment, card_that_orders(4000))
    saved_card(payment)
    outcomes(payment, 2)
    send(payment, card_that_orders())
    assert (words(payment, 3), relay.calls) == (["total_changed", "ordered", "already_ordered"], [])


def test_a_card_request_that_is_the_order_does_not_follow_an_order_in_doubt():
    payment = paying(relay := ScriptedRelay(PAID))
    send(payment, intent(FIRST), answer(504))
    assert words(payment, 1) == ["unknown"]
    send(payment, card_that_orders())
    assert (words(payment, 2)[1], relay.calls) == ("unknown", [])


def test_no_other_order_goes_while_a_card_request_that_is_the_order_is_with_the_relay():
    payment = paying(relay := ScriptedRelay(PAID, held=True))
    settling(payment, ScriptedPause(card_that_orders(), views=PageViews(CHECKOUT)))
    relay.wait_for_a_call()
    row = PLATFORMS["ifood"]
    other = ScriptedPause(row.request(), views=PageViews(CHECKOUT), shop_says=row.accepted)
    thread = settling(payment, other)
    wait_until(lambda: other.settlements or aboard(payment, Stage.WAITING), "the order's turn")
    relay.release()
    thread.join()
    assert other.settlements == ["failed"]


@pytest.mark.parametrize(
    ("outcome", "again"), [(Refused("provider_unavailable"), "released"), (TOKEN, "failed")]
)
def test_what_went_ahead_of_a_card_uses_up_the_order_only_if_the_card_went(outcome, again, monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 60)
    send(payment := paying(ScriptedRelay(outcome)), intent(FIRST), answer(200, {}))
    send(payment, replace(card_request(), press=FIRST))
    assert send(payment, intent(SECOND), answer(200, {})) == [again]


@pytest.mark.parametrize(
    ("repeats", "second"), [((0, 0), "released"), ((0, 1), "failed"), ((1, 0), "failed")]
)
def test_a_double_click_orders_once_whichever_of_its_requests_is_first(repeats, second):
    payment = paying(ScriptedRelay())
    for nonce, count in enumerate(repeats):
        request = replace(intent(replace(FIRST, repeats=count)), body=b"%d" % nonce)
        settled = send(payment, request, answer(200, {}))
    assert settled == [second]


def test_an_order_is_not_given_up_on_while_its_card_is_with_the_relay():
    payment = paying(relay := ScriptedRelay(held=True))
    settling(payment, ScriptedPause(replace(card_request(), press=FIRST), views=PageViews(CHECKOUT)))
    relay.wait_for_a_call()
    payment.settle(
        pause := ScriptedPause(intent(FIRST), views=PageViews(CHECKOUT), shop_says=answer(200, {}))
    )
    wait_until(lambda: pause.looks > 40, "twice the usual looks")
    relay.release()
    assert words(payment, 2) == ["relayed", "ordered"]


@pytest.mark.parametrize(("card", "settled"), [(TOKEN, "released"), (Refused("card_removed"), "failed")])
def test_an_order_may_follow_the_payments_end_only_if_its_card_went(card, settled):
    send(payment := paying(ScriptedRelay(card)), card_request())
    payment.finish()
    assert saved_card(payment) == [settled]
