"""A card and its order as one purchase that flags approve, through the running guard."""

import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from support.pages import page_of
from support.pauses import (
    PLACEHOLDER,
    SHOP,
    TOKEN,
    ScriptedPause,
    ScriptedPress,
    ScriptedRelay,
    aboard,
    card_request,
    guard_through,
    outcomes,
    settled,
    summary,
    words,
)
from support.waiting import wait_until
from upay3food_domain import Approval, Money, NoAnswer, NotSent, Refused, Relayed
from upay3food_domain.checkout.browser import PageViews
from upay3food_domain.checkout.machine import watching
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.order_step import Outcome
from upay3food_domain.testing import InMemoryLedger
from upay3food_domain.web.requests import BrowserRequest, ShopAnswer
from upay3food_files.platforms import BUILTIN_PLATFORMS
from upay3food_runtime.single_payment import anything_sent, wait_for_one_payment

CHECKOUT = PageViews(summary(button="Fazer pedido"))
PAID = Relayed(200, {}, json.dumps({"status": "complete"}))
MAGENTO = f"{SHOP}/rest/default/V1/guest-carts/abc/payment-information"


def paying(relay, **options):
    limit = Approval(max_total=Money(5000))
    return guard_through(relay, approval=limit, platforms=BUILTIN_PLATFORMS.values(), **options)


def held(request, visit="tab", **more):
    return ScriptedPause(replace(request, visit=visit), views=CHECKOUT, **more)


def saved_card(visit="tab"):
    return held(BrowserRequest("POST", MAGENTO, {}, b"{}"), visit, shop_says=ShopAnswer(200, body=b'"7001"'))


def card_that_orders(cents=3298):
    body = f"card[number]={PLACEHOLDER}&expected_amount={cents}".encode()
    return held(BrowserRequest("POST", "https://api.stripe.com/v1/payment_pages/cs_1/confirm", {}, body))


def pressed(guard):
    guard.settle_press(press := ScriptedPress(views=CHECKOUT))
    wait_until(lambda: press.settlements, "the press")
    return press


@pytest.fixture
def doubts_are_told_at_once(quick_outcomes):
    watching.QUIET_SECONDS[Outcome.IN_DOUBT] = 0


@pytest.mark.usefixtures("doubts_are_told_at_once")
@pytest.mark.parametrize("visit", ["tab", "another tab"])
@pytest.mark.parametrize(
    ("outcome", "told"),
    [
        (PAID, ["relayed", "ordered", "already_ordered"]),
        (NoAnswer(), ["transport", "unknown", "unknown"]),
        (Relayed(402), ["relayed", "order_rejected", "ordered"]),
        (Refused("card_removed"), ["card_removed", "ordered"]),
    ],
)
def test_a_card_request_that_is_the_order_leaves_room_for_no_other_unless_it_failed(outcome, told, visit):
    settled(guard := paying(ScriptedRelay(outcome)), card_that_orders())
    wait_until(lambda: not guard.loop.state.is_ordering and outcomes(guard, len(told) - 1), "its outcome")
    went = settled(guard, saved_card(visit)) == ["released"]
    assert (sorted(words(guard, len(told))), went) == (sorted(told), told[-1] == "ordered")


def test_a_card_request_that_is_the_order_must_carry_the_pages_total():
    settled(guard := paying(relay := ScriptedRelay(PAID)), card_that_orders(4000))
    assert (words(guard, 1), relay.calls) == (["total_changed"], [])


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
    views = PageViews(page_of("<h1>Cartão</h1>", SHOP), earlier=[summary()])
    guard = paying(ScriptedRelay())
    guard.settle(ScriptedPause(card_request(url=f"https://api.stripe.com/v1/{path}"), views=views))
    assert words(guard, 1)[0] == outcome


def test_no_other_order_goes_while_a_card_request_that_is_the_order_is_with_the_relay():
    (guard := paying(relay := ScriptedRelay(PAID, held=True))).settle(card_that_orders())
    relay.wait_for_a_call()
    guard.settle(other := saved_card())
    wait_until(lambda: other.settlements or aboard(guard, Stage.QUEUED), "the order's turn")
    relay.release()
    assert wait_until(lambda: other.settlements, "the order") == ["failed"]


@pytest.mark.parametrize(("seconds", "reason"), [(0, "already_ordered"), (60, "unknown")])
def test_no_order_follows_a_crash_while_a_card_request_that_is_the_order_is_with_the_relay(seconds, reason):
    paying(relay := ScriptedRelay(PAID, held=True), ledger=(ledger := InMemoryLedger())).settle(
        card_that_orders()
    )
    relay.wait_for_a_call()
    later = datetime.now(UTC) + timedelta(seconds=seconds)
    restarted = paying(ScriptedRelay(), ledger=ledger, clock=lambda: later)
    assert (settled(restarted, saved_card()), words(restarted, 1)) == (["failed"], [reason])
    relay.release()


def test_a_card_request_that_is_the_order_does_not_follow_another_processs_order():
    guard = paying(relay := ScriptedRelay(PAID), ledger=(ledger := InMemoryLedger()))
    assert settled(paying(ScriptedRelay(), ledger=ledger), saved_card()) == ["released"]
    guard.settle(card_that_orders())
    assert (words(guard, 1), relay.calls, guard.card_sent) == (["already_ordered"], [], "no")


@pytest.mark.parametrize(
    ("answers", "order_sent"),
    [
        ((NoAnswer(), PAID), "yes"),
        ((NoAnswer(), Relayed(402)), "no"),
        ((NoAnswer(), Refused("card_removed")), "maybe"),
        ((PAID, NotSent()), "yes"),
    ],
)
def test_only_an_answer_to_its_repeat_settles_an_order_that_went_in_a_card_request(answers, order_sent):
    guard = paying(relay := ScriptedRelay(*answers))
    watching.QUIET_SECONDS[Outcome.ACCEPTED] = 60
    for _ in range(2):
        settled(guard, card_that_orders())
    guard.finish(grace=0)
    assert (len(relay.calls), guard.order_sent) == (2, order_sent)


def test_an_order_is_not_given_up_on_while_its_card_is_with_the_relay():
    press = pressed(guard := paying(relay := ScriptedRelay(held=True)))
    guard.settle(held(card_request()))
    relay.wait_for_a_call()
    watching.QUIET_SECONDS[Outcome.IN_DOUBT], looks = 0, press.looks
    wait_until(lambda: press.looks > looks + 5, "more looks")
    assert words(guard) == []
    relay.release()
    assert sorted(words(guard, 2)) == ["ordered", "relayed"]


@pytest.mark.parametrize(("card", "settlement"), [(TOKEN, "released"), (Refused("card_removed"), "failed")])
def test_an_order_may_follow_the_payments_end_only_if_its_card_went(card, settlement):
    settled(guard := paying(ScriptedRelay(card)), held(card_request()))
    guard.finish()
    assert settled(guard, saved_card()) == [settlement]


def test_once_waits_for_the_order_that_follows_the_card():
    guard, waits = paying(ScriptedRelay(), once=True), []

    def wait(done, seconds=None):
        if waits.append(seconds) or len(waits) == 4:
            assert not done()
            guard.settle(saved_card())
        wait_until(done, "the payment")

    guard.settle(held(card_request()))
    wait_for_one_payment(guard, wait, None)
    assert words(guard) == ["relayed", "ordered"]


@pytest.mark.parametrize(("is_challenged", "last"), [(True, ["ordered"]), (False, [])])
def test_once_outwaits_a_banks_challenge(is_challenged, last):
    guard = paying(ScriptedRelay(), once=True)

    def wait(done, seconds=None):
        if seconds == 30:
            if is_challenged:
                guard.holds(
                    BrowserRequest("POST", "https://bank.example/acs", {}, b"creq=1", is_navigation=True)
                )
            return  # The usual time has run out, with no order.
        if seconds and seconds > 30:
            guard.settle(saved_card())
        wait_until(done, "the payment")

    guard.settle(held(card_request()))
    wait_for_one_payment(guard, wait, None)
    assert words(guard) == ["relayed", *last]


@pytest.mark.parametrize(("answer", "sent"), [(b'"7001"', "yes"), (b"{}", "maybe")])
def test_an_order_without_the_card_is_sure_only_once_it_was_accepted(answer, sent):
    order = held(BrowserRequest("POST", MAGENTO, {}, b"{}"), shop_says=ShopAnswer(200, body=answer))
    (guard := paying(ScriptedRelay())).settle(order)
    outcomes(guard, 1)
    assert anything_sent(guard.card_sent, guard.order_sent, guard.events.so_far()) == sent
