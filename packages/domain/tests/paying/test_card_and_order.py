"""A card and its order as one purchase, with no browser."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest
from upay3food_domain.paying.core import watching
from upay3food_domain.paying.core.stages import Stage

from support.pages import page_of
from support.pauses import (
    PLACEHOLDER,
    SHOP,
    TOKEN,
    VAULT,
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
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest, Press
from upay3food_html import parse_saved_page

CHECKOUT = parse_saved_page(f"{SUMMARY}<button>Fazer pedido</button>".encode(), modified_at=datetime.now(UTC))
FIRST, SECOND = Press("1", "Fazer pedido"), Press("2", "Fazer pedido")
PAID = Relayed(200, {}, json.dumps({"status": "complete"}))


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 0.005)


def paying(relay, **options):
    return payment_through(
        relay, approval=Approval(max_total=Money(5000)), platforms=BUILTIN_PLATFORMS.values(), **options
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


@pytest.mark.parametrize(
    ("path", "outcome"),
    [
        ("payment_methods", "relayed"),
        ("setup_intents/seti_1/confirm", "relayed"),
        ("payment_intents/pi_1/confirm", "quote_invalid"),
        ("payment_pages/cs_1/confirm", "quote_invalid"),
    ],
)
def test_a_card_request_that_charges_never_relies_on_an_earlier_steps_total(path, outcome):
    views = PageViews(page_of("<h1>Cartão</h1>", SHOP), earlier=[replace(CHECKOUT, url=SHOP)])
    payment = paying(ScriptedRelay())
    payment.settle(ScriptedPause(card_request(url=f"https://api.stripe.com/v1/{path}"), views=views))
    assert words(payment, 1)[0] == outcome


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


@pytest.mark.parametrize(("seconds", "reason"), [(0, "already_ordered"), (60, "unknown")])
def test_no_order_follows_a_crash_while_a_card_request_that_is_the_order_is_with_the_relay(seconds, reason):
    crashed = paying(relay := ScriptedRelay(PAID, held=True), ledger=(ledger := InMemoryLedger()))
    settling(crashed, ScriptedPause(card_that_orders(), views=PageViews(CHECKOUT)))
    relay.wait_for_a_call()
    later = datetime.now(UTC) + timedelta(seconds=seconds)
    restarted = paying(ScriptedRelay(), ledger=ledger, clock=lambda: later)
    assert (saved_card(restarted), words(restarted, 1)) == (["failed"], [reason])
    relay.release()


def test_a_card_request_that_is_the_order_does_not_follow_another_processs_order():
    payment = paying(relay := ScriptedRelay(PAID), ledger=(ledger := InMemoryLedger()))
    assert saved_card(paying(ScriptedRelay(), ledger=ledger)) == ["released"]
    send(payment, card_that_orders())
    assert (words(payment, 1), relay.calls, payment.card_sent) == (["already_ordered"], [], "no")


@pytest.mark.parametrize(("press", "settled"), [(FIRST, "fulfilled"), (SECOND, "failed")])
def test_a_card_request_that_is_the_order_follows_only_its_own_presss_requests(press, settled, monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 60)
    send(payment := paying(ScriptedRelay(PAID)), intent(FIRST), answer(200, {}))
    assert send(payment, replace(card_that_orders(), press=press)) == [settled]


def test_no_platforms_order_joins_a_press_whose_card_request_was_the_order(monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 60)
    send(payment := paying(ScriptedRelay(PAID)), intent(FIRST), answer(200, {}))
    send(payment, replace(card_that_orders(), press=FIRST))
    row = PLATFORMS["stripe-checkout"]
    assert send(payment, replace(row.request(), press=FIRST), row.accepted) == ["failed"]


@pytest.mark.parametrize(
    ("second", "order_sent"), [(PAID, "yes"), (Relayed(402), "no"), (Refused("card_removed"), "maybe")]
)
def test_only_an_answer_to_its_repeat_settles_an_order_that_went_in_a_card_request(second, order_sent):
    payment = paying(relay := ScriptedRelay(NoAnswer(), second))
    for _ in range(2):
        send(payment, card_that_orders())
    assert (len(relay.calls), payment.order_sent) == (2, order_sent)


@pytest.mark.parametrize(("first", "again"), [(answer(200, {}), "failed"), (answer(422, {}), "released")])
def test_a_refused_card_does_not_take_back_what_its_press_sent_before(first, again, monkeypatch):
    monkeypatch.setattr(watching, "LOOK_SECONDS", 60)
    send(payment := paying(ScriptedRelay(Refused("provider_unavailable"))), intent(FIRST), first)
    send(payment, replace(card_request(), press=FIRST))
    assert send(payment, intent(SECOND), answer(200, {})) == [again]


@pytest.mark.parametrize("method", ["POST", "GET"])
@pytest.mark.parametrize("refusal", [402, 403])
@pytest.mark.parametrize(("taken_by", "refused_by"), [(SHOP, VAULT), (VAULT, SHOP)])
@pytest.mark.parametrize(("first", "again"), [(200, "failed"), (422, "released")])
def test_a_refusal_frees_the_approval_only_if_nobody_took_another_request_of_the_press(
    first, again, taken_by, refused_by, refusal, method
):
    payment = paying(ScriptedRelay())
    send(payment, BrowserRequest(method, f"{taken_by}/order", press=FIRST), answer(first, {}))
    send(payment, BrowserRequest("POST", f"{refused_by}/note", press=FIRST), answer(refusal, {}))
    outcomes(payment, 1)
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
