"""A delivered press may have ordered, unless there is positive evidence that it did not."""

import json
from dataclasses import replace

import pytest

from upay3food_domain.checkout.order_step import Outcome, SentRequest, Step
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse, read_response
from upay3food_domain.web.requests import ShopAnswer
from upay3food_files.platforms import BUILTIN_PLATFORMS

SHOP, BUTTON = "https://shop.example", frozenset({"place order"})
PRESSED = Step(origin=SHOP, controls=BUTTON, errors_before=frozenset({"an old banner"}))


def sent(status, body="", *, to="", platform=None, **request):
    text = body if isinstance(body, str) else json.dumps(body)
    response = read_response(ShopAnswer(status, to, text.encode()), BUILTIN_PLATFORMS.get(platform), SHOP)
    return SentRequest(id="", endpoint="", key_hash="", response=response, is_order=bool(platform), **request)


def page(*errors, origin=SHOP, controls=BUTTON, confirms=False):
    return PageAfterOrder(origin=origin, errors=frozenset(errors), controls=controls, confirms=confirms)


def outcome(*signs, step=PRESSED):
    for sign in signs:
        step = step.with_request(sign) if isinstance(sign, SentRequest) else step.with_page(sign)
    return step.outcome


def test_a_form_answered_with_a_200_page_is_decided_by_that_page():
    form = sent(200, "<h1>Pedido confirmado</h1>", is_navigation=True)
    assert outcome(form, page(confirms=True)) is Outcome.ACCEPTED
    assert outcome(form, page()) is Outcome.UNCLEAR
    assert outcome(form, page("CEP inválido")) is Outcome.REJECTED


def test_a_confirmation_outweighs_every_error_and_outlasts_its_page():
    assert outcome(sent(422), page("e-mail not sent", confirms=True), page()) is Outcome.ACCEPTED


def test_success_with_an_error_is_a_doubt():
    assert (
        outcome(sent(200, {"success": True, "order_id": 7001, "error": "e-mail not sent"}))
        is Outcome.IN_DOUBT
    )
    assert outcome(sent(200, {"order_id": 7001}), page("e-mail not sent")) is Outcome.IN_DOUBT
    assert outcome(sent(200, {"order_id": 7001}), page()) is Outcome.ACCEPTED


@pytest.mark.parametrize(
    ("message", "expected"),
    [
        (
            "A server error stopped your order from being placed. Please try to place your order again.",
            "IN_DOUBT",
        ),
        ("The shipping method is missing. Select the shipping method and try again.", "REJECTED"),
    ],
)
def test_magentos_general_400_is_a_doubt_whatever_the_page_shows(message, expected):
    assert outcome(sent(400, {"message": message}, platform="magento"), page(message)).name == expected


def test_a_redirect_to_a_payment_page_is_no_rejection_even_if_that_page_shows_an_error():
    redirect = sent(302, to="https://pay.example/session", is_navigation=True)
    assert outcome(redirect, page("Enter your card", origin="https://pay.example")) is Outcome.UNCLEAR


def test_an_error_counts_only_if_it_is_new_and_on_the_form_that_was_pressed():
    form = sent(200, is_navigation=True)
    assert outcome(form, page("an old banner")) is Outcome.UNCLEAR
    assert outcome(form, page("Your session ended", controls=frozenset())) is Outcome.UNCLEAR
    assert outcome(page("Enter a postcode"), page()) is Outcome.REJECTED


@pytest.mark.parametrize(
    ("is_known", "signs", "expected"),
    [
        (True, [page()], Outcome.NOT_SENT),
        (False, [page()], Outcome.IN_DOUBT),
        (True, [page(origin="https://pay.example")], Outcome.IN_DOUBT),
        (True, [sent(200), page()], Outcome.UNCLEAR),
    ],
)
def test_a_press_that_wrote_nothing_placed_nothing_only_on_a_known_platform(is_known, signs, expected):
    assert outcome(*signs, step=Step(origin=SHOP, platform_is_known=is_known)) is expected


@pytest.mark.parametrize(
    ("requests", "expected"),
    [
        ([sent(422), sent(403)], Outcome.REJECTED),
        ([sent(200), sent(403)], Outcome.UNCLEAR),
        ([sent(200, is_card=True), sent(422)], Outcome.REJECTED),
        ([sent(200, is_card=True, charges=True), sent(422)], Outcome.UNCLEAR),
        ([sent(502), sent(422)], Outcome.IN_DOUBT),
        ([SentRequest(id="", endpoint="", key_hash=""), sent(422)], Outcome.IN_DOUBT),
    ],
)
def test_a_rejection_counts_only_if_no_other_request_may_have_been_the_order(requests, expected):
    assert outcome(*requests) is expected


def test_an_error_after_a_charge_is_a_doubt():
    assert outcome(sent(200, is_card=True, charges=True), page("Something went wrong")) is Outcome.IN_DOUBT


def test_a_press_that_was_not_delivered_takes_back_nothing_that_went():
    undelivered = Step(origin=SHOP, was_delivered=False)
    assert (outcome(step=undelivered), outcome(sent(200), step=undelivered)) == (
        Outcome.NOT_SENT,
        Outcome.UNCLEAR,
    )


@pytest.mark.parametrize(
    ("controls", "expected"), [(BUTTON, Outcome.REJECTED), (BUTTON | {"yes"}, Outcome.IN_DOUBT)]
)
def test_a_field_that_was_already_marked_turns_down_only_a_press_that_opened_nothing(controls, expected):
    marked = Step(origin=SHOP, controls=BUTTON, errors_before=frozenset({"field:number"}))
    assert outcome(page("field:number", controls=controls), step=marked) is expected


@pytest.mark.parametrize(
    ("poll", "expected"),
    [(ResponseKind.NEVER_LEFT, Outcome.UNCLEAR), (ResponseKind.REJECTED, Outcome.REJECTED)],
)
def test_a_poll_that_never_left_does_not_take_back_the_order_before_it(poll, expected):
    calls = (
        SentRequest(id="", endpoint="", key_hash="", is_order=True, response=ShopResponse(said))
        for said in (ResponseKind.UNCLEAR, poll)
    )
    assert outcome(*calls) is expected


@pytest.mark.parametrize(("is_a_form", "expected"), [(False, Outcome.UNCLEAR), (True, Outcome.REJECTED)])
def test_a_pages_error_turns_down_a_platforms_order_only_where_the_page_is_the_answer(is_a_form, expected):
    order = replace(sent(200, is_navigation=is_a_form), is_order=True)
    assert outcome(order, page("Something went wrong")) is expected


def test_where_a_socket_was_used_only_the_page_can_say_that_nothing_was_ordered():
    quiet, with_an_error = (replace(each, used_a_socket=True) for each in (page(), page("Out of stock")))
    assert (outcome(sent(403), page()), outcome(sent(403), quiet, page())) == (
        Outcome.REJECTED,
        Outcome.IN_DOUBT,
    )
    assert outcome(quiet, step=Step(origin=SHOP, platform_is_known=True)) is Outcome.IN_DOUBT
    assert outcome(with_an_error) is Outcome.REJECTED
