"""The table of platforms, and what answers say."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support.ways_to_order import PLATFORMS, answer
from upay3food_domain import Money
from upay3food_domain.checkout.platforms import BUILTIN_PLATFORMS
from upay3food_domain.checkout.shop_response import Said, hear
from upay3food_domain.paying.orders.recognising import recognise
from upay3food_domain.web.requests import BrowserRequest, Press, ShopAnswer

TABLE = BUILTIN_PLATFORMS.values()
PRESS = Press("1", "Fazer pedido")
BLOCKS = "/wp-json/wc/store/v1/checkout"
MULTIPART = '--b\r\nContent-Disposition: form-data; name="action"\r\n\r\nplace_order\r\n--b--'


def recognised(line, body=None, headers=None, press=None):
    method, address = line.split()
    text = body if isinstance(body, str | None) else json.dumps(body)
    url = address if "://" in address else f"https://shop.example{address}"
    return recognise(BrowserRequest(method, url, headers or {}, text and text.encode(), press=press), TABLE)


@pytest.mark.parametrize("name", BUILTIN_PLATFORMS)
def test_each_row_knows_its_order_its_amount_and_its_answers(name):
    modelled = PLATFORMS[name]
    order = recognise(modelled.request(), TABLE)
    assert (order.platform.id, order.differs_from(Money(3298))) == (name, None)
    assert bool(order.differs_from(Money(3299))) == bool(order.platform.amount)
    accepted = hear(modelled.accepted, order.platform)
    assert (accepted.said, accepted.number) == (Said.ACCEPTED, modelled.number)
    assert modelled.rejected is None or hear(modelled.rejected, order.platform).said is Said.REJECTED
    assert hear(answer(502), order.platform).said is Said.NOTHING


@pytest.mark.parametrize(
    ("line", "body", "platform"),
    [
        ("POST /loja/?lang=pt&wc-ajax=%63heckout", None, "woocommerce-classic"),
        (f"POST {BLOCKS}/17", {}, "woocommerce-blocks"),
        ("POST /?rest_route=%2Fwc%2Fstore%2Fv1%2Fcheckout", {}, "woocommerce-blocks"),
        (
            "POST /wp-json/wc/store/v1/batch",
            {"requests": [{}, {"path": "/wc/store/v1/checkout"}]},
            "woocommerce-blocks",
        ),
        ("POST /checkouts/unstable/graphql?operationName=SubmitForCompletion", {}, "shopify"),
        ("PUT /rest/V1/carts/mine/order", {}, "magento"),
        ("POST /graphql", {"query": "mutation {\n placeOrder(input: {cart_id: $c}) { order } }"}, "magento"),
        ("POST //checkout//preview/", MULTIPART, "django-oscar"),
        ("POST /pt/module/ps_checkpayment/validation", None, "prestashop"),
        ("GET /index.php?route=extension/payment/cod/confirm", None, "opencart"),
        ("POST /checkout/spc/place-order", None, "amazon"),
        ("POST /checkout/preview/", "action=back", None),
        ("POST /wp-json/wc/store/v1/batch", {"requests": [{"path": "/wc/store/v1/cart/add-item"}]}, None),
        ("GET /checkout/p/1/spc", None, None),
        ("GET /search?q=wc-ajax=checkout", None, None),
    ],
)
def test_an_order_is_known_however_it_is_spelt(line, body, platform):
    order = recognised(line, body)
    assert (order and order.platform.id) == platform


@pytest.mark.parametrize(
    ("line", "body", "headers"),
    [
        ("POST /?wc-ajax=update_order_review", None, None),
        (f"GET {BLOCKS}", None, None),
        (f"POST {BLOCKS}?__experimental_calc_totals=true", {}, {"X-HTTP-Method-Override": "PUT"}),
        ("POST /checkouts/internal/graphql/persisted", {"operationName": "Proposal"}, None),
        ("POST /api/checkout/pub/orderForm/a1/attachments/paymentData", {}, None),
        ("POST /rest/default/V1/carts/mine/set-payment-information", {}, None),
        ("GET /rest/default/V1/carts/mine/payment-information", None, None),
        ("GET /index.php?route=checkout/confirm", None, None),
        ("POST https://api.stripe.com/v1/payment_pages/cs_1", None, None),
        ("PUT /site-api/v2/carts/a1/items", {}, None),
        ("POST https://region1.google-analytics.com/g/collect", None, None),
        ("POST https://api.hcaptcha.com/x", None, None),
        ("OPTIONS /order", None, None),
    ],
)
def test_what_is_known_to_place_nothing_passes_even_after_the_button(line, body, headers):
    assert recognised(line, body, headers, PRESS) is None
    assert recognised("POST /order", body, headers, PRESS)


@pytest.mark.parametrize(
    ("given_answer", "said", "number"),
    [
        (answer(200, {"order_id": 5, "order_number": "#A-17"}), Said.ACCEPTED, "A-17"),
        (answer(201, {"data": {"order": {"id": 17}}}), Said.ACCEPTED, "17"),
        (answer(200, {"order_id": 17, "success": False}), Said.REJECTED, None),
        (answer(200, {"order_id": 0, "error": None}), Said.UNCLEAR, None),
        (answer(200, {"order": "asc"}), Said.UNCLEAR, None),
        (answer(200, {"order_number": "1\x1b[2J"}), Said.UNCLEAR, None),
        (answer(422), Said.REJECTED, None),
        (answer(409, {"order_id": 17}), Said.UNCLEAR, None),
        (answer(500, {"error": "x"}), Said.NOTHING, None),
        (ShopAnswer(None), Said.NOTHING, None),
        (ShopAnswer(None, may_have_arrived=False), Said.NEVER_LEFT, None),
    ],
)
def test_another_shops_answer_counts_only_when_it_is_plain(given_answer, said, number):
    hearing = hear(given_answer, None)
    assert (hearing.said, hearing.number) == (said, number)


@given(st.text(), st.binary() | st.just(b"[" * 100_000) | st.just(b'{"value": %s}' % (b"9" * 5000)))
def test_no_address_or_body_is_an_error(text, body):
    for url in (text, f"https://shop.example/api/checkout/pub/orderForm/a/transaction?{text}"):
        recognise(BrowserRequest("POST", url, {}, body, press=PRESS), TABLE)
    assert hear(ShopAnswer(200, text, body), None).status == 200
