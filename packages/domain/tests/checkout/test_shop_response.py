"""What an answer says of the order, on a shop whose platform is not known, and on every shop."""

import json

import pytest
from hypothesis import given, strategies as st

from upay3food_domain.checkout.shop_response import ResponseKind, read_response
from upay3food_domain.web.requests import ShopAnswer
from upay3food_files.platforms import BUILTIN_PLATFORMS

SHOP = "https://shop.example/order"


def read(status, body="", platform=None, to=""):
    text = body if isinstance(body, str) else json.dumps(body)
    return read_response(ShopAnswer(status, to, text.encode()), platform, SHOP)


@pytest.mark.parametrize(
    ("body", "number"),
    [
        ({"order_id": 5, "order_number": "#A-17"}, "A-17"),
        ({"data": {"order": {"id": 17}}}, "17"),
        ({"data": {"order_id": 1, "order_number": "10001"}}, "10001"),
        ({"data": {"createOrder": {"order": {"number": "R17"}, "errors": []}}}, "R17"),
        ({"result": {"orderId": 17}, "error": None}, "17"),
        ({"numero_pedido": "17", "status": "pending", "redirect": "https://shop.example/thanks"}, "17"),
        ({"orderID": 7001, "errors": False}, "7001"),
    ],
)
def test_an_orders_number_with_nothing_against_it_is_an_acceptance(body, number):
    response = read(201, body)
    assert (response.kind, response.number) == (ResponseKind.ACCEPTED, number)


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (422, ""),
        (400, {"error": "Your order could not be placed: the postcode is wrong"}),
        (400, {"error": "No order was placed"}),
        (402, {"error": {"code": "card_declined", "doc_url": "https://docs.example/declines"}}),
        (422, {"errors": {"email": ["already exists"]}}),
        (422, {"order": {"id": 17, "state": "cart"}, "error": "Out of stock"}),
        (200, {"success": False, "order_id": None, "message": "Cartão recusado"}),
        (200, {"errors": True, "cartUrl": "https://shop.example/cart"}),
        (200, {"status": "declined", "redirect": "/checkout"}),
    ],
)
def test_a_plain_rejection_is_one(status, body):
    assert read(status, body).kind is ResponseKind.REJECTED


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (200, {"success": True, "order_id": 7001, "error": "e-mail not sent"}),
        (200, {"success": True, "error": "e-mail not sent"}),
        (200, {"order_id": 17, "success": False}),
        (200, {"error": "Gateway timed out"}),
        (200, {"errors": [{"message": "Internal server error"}], "data": None}),
        (200, {"status": "pending", "error": "Not confirmed yet"}),
        (201, {"id": 7001, "error": "e-mail not sent"}),
        (200, {"orderPlaced": True, "error": "e-mail not sent"}),
        (400, {"order_number": "7001"}),
        (400, {"order_reference": "XKBKNABJK"}),
        (400, {"order": {"id": 17, "status": "open"}}),
        (400, {"error": {"details": {"orderId": 7001}}}),
        (400, {"code": "ORDER_ALREADY_EXISTS"}),
        (400, {"error": "duplicate"}),
        (422, {"mensagem": "Este pedido já foi enviado"}),
        (400, "Order 7001 was saved, but the receipt was not sent"),
        (400, {"message": "Your order has been placed, but we could not e-mail you"}),
        (402, {"redirect_url": "https://pay.example/1"}),
        (408, ""),
        (409, {"error": "conflict"}),
        (500, {"error": "x"}),
        (503, {"order_id": 17}),
    ],
)
def test_an_error_that_may_have_followed_the_order_is_a_doubt(status, body):
    assert read(status, body).kind is ResponseKind.IN_DOUBT


@pytest.mark.parametrize(
    "body",
    [
        {"orderID": "5O190127TN364715T"},
        {"order_id": "order_EKwxwAgItmmXdp"},
        {"order": {"id": 17, "state": "cart"}},
        {"data": {"order_id": 17, "status": "draft"}},
        {"order_id": 17, "clientSecret": "pi_1_secret_a"},
        {"order_id": 17, "redirect": "https://pay.example/17"},
        {"orders": [{"id": 17}]},
        {"order_id": 0, "error": None},
        {"order": "asc"},
        {"order_number": "1\x1b[2J"},
        {"success": True},
        "<h1>Pedido confirmado</h1>",
    ],
)
def test_a_draft_or_an_answer_with_no_number_is_unclear(body):
    response = read(200, body)
    assert (response.kind, response.number) == (ResponseKind.UNCLEAR, None)


def test_silence_is_a_doubt_unless_the_request_never_left():
    assert read_response(ShopAnswer(None), None).kind is ResponseKind.IN_DOUBT
    assert read_response(ShopAnswer(None, may_have_arrived=False), None).kind is ResponseKind.NEVER_LEFT


platforms = st.sampled_from([None, *BUILTIN_PLATFORMS.values()])
statuses = st.sampled_from([200, 201, 302, 400, 401, 402, 403, 404, 408, 409, 422, 429])
FAILURES = [
    {},
    {"error": "no"},
    {"error": True},
    {"result": "failure"},
    {"ready": True, "success": False},
    {"code": "invalid", "message": "Declined"},
    {"errors": [{"message": "Declined"}]},
    {"messages": [{"status": "error"}]},
]
ACCEPTANCES = [
    {"success": True},
    {"ok": True},
    {"status": "paid"},
    {"order_id": 7001},
    {"order": {"number": "A-17"}},
    {"data": {"order_number": "10001"}},
    {"detail": "This order already exists"},
]
failures = st.sampled_from(FAILURES)


@given(platforms, statuses, failures, st.sampled_from(ACCEPTANCES))
def test_no_answer_with_a_sign_of_acceptance_is_a_rejection(platform, status, failure, acceptance):
    assert read(status, failure | acceptance, platform).kind is not ResponseKind.REJECTED


@given(platforms, st.integers(500, 599), st.sampled_from(FAILURES + ACCEPTANCES))
def test_a_servers_fault_is_always_a_doubt(platform, status, body):
    assert read(status, body, platform).kind is ResponseKind.IN_DOUBT


@given(
    platforms,
    st.sampled_from(["https://pay.example", "//pay.example", "https://shop.example:8443"]),
    st.sampled_from(["/", "/basket/", "/checkout/", "/checkout/cart", "/order?step=1"]),
)
def test_a_redirect_to_another_origin_is_never_a_rejection(platform, origin, path):
    assert read(303, "", platform, to=origin + path).kind is ResponseKind.UNCLEAR


@given(platforms, st.text())
def test_a_page_is_never_a_rejection_by_its_200(platform, text):
    assert read(200, f"<p>{text}</p>", platform).kind is ResponseKind.UNCLEAR


@given(platforms, statuses, st.text(), st.binary() | st.just(b"[" * 100_000))
def test_no_answer_is_an_error(platform, status, location, body):
    assert read_response(ShopAnswer(status, location, body), platform).status == status
