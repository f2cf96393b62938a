"""Which requests are orders, which show a platform, and which are the same request again."""

import json

import pytest
from hypothesis import given, strategies as st

from upay3food_domain.checkout.order_requests import (
    charges,
    endpoint_of,
    is_exempt,
    is_unrelated,
    order_request,
    platform_behind,
)
from upay3food_domain.money import Money
from upay3food_domain.web.http_message import HttpMessage
from upay3food_domain.web.requests import BrowserRequest
from upay3food_files.platforms import BUILTIN_PLATFORMS

TABLE = BUILTIN_PLATFORMS.values()
STORE = "/wp-json/wc/store/v1"
MULTIPART = '--b\r\nContent-Disposition: form-data; name="action"\r\n\r\nplace_order\r\n--b--'
CART_CALL, CHECKOUT_CALL = {"path": "/wc/store/v1/cart/update-customer"}, {"path": "/wc/store/v1/checkout"}
STOCK_CHECK = "ajax=1&action=checkCartStillOrderable"
AS_PUT = {"X-HTTP-Method-Override": "PUT"}


def request(line, body=None, headers=None):
    """The method FORM is a POST that loads a page."""
    method, address = line.split()
    text = body if isinstance(body, str | None) else json.dumps(body)
    url = address if "://" in address else f"https://shop.example{address}"
    return BrowserRequest(
        method.replace("FORM", "POST"),
        url,
        headers or {},
        text and text.encode(),
        is_navigation=method == "FORM",
    )


@pytest.mark.parametrize(
    ("line", "body", "platform"),
    [
        ("POST /loja/?lang=pt&wc-ajax=%63heckout", None, "woocommerce-classic"),
        ("POST /?wc-ajax=get_cart&wc-ajax=checkout", None, "woocommerce-classic"),
        ("FORM /finalizar/order-pay/17/?key=a", "woocommerce_pay=1", "woocommerce-classic"),
        ("FORM /kasse/zahlen/17/?pay_for_order=true", "woocommerce_pay=1", "woocommerce-classic"),
        ("FORM /checkout/", "a=1&woocommerce_checkout_place_order=Go", "woocommerce-classic"),
        ("POST /?wc-ajax=ppc-approve-order", {"should_create_wc_order": True}, "woocommerce-classic"),
        ("POST /?wc-ajax=wc_stripe_create_order", None, "woocommerce-classic"),
        ("POST /?wc-ajax=wc_stripe_pay_for_order", None, "woocommerce-classic"),
        (f"POST {STORE}/checkout/17", {}, "woocommerce-blocks"),
        ("POST /?rest_route=%2Fwc%2Fstore%2Fv1%2Fcheckout", {}, "woocommerce-blocks"),
        (f"POST {STORE}/batch", {"requests": [CART_CALL, CHECKOUT_CALL]}, "woocommerce-blocks"),
        ("POST /checkouts/unstable/graphql?operationName=SubmitForCompletion", {}, "shopify"),
        ("PUT /rest/V1/carts/mine/order", {}, "magento"),
        ("POST /instantpurchase/button/placeOrder/", None, "magento"),
        ("POST /graphql", {"query": "mutation {\n placeOrder(input: {cart_id: $c}) { order } }"}, "magento"),
        ("POST //checkout//preview/", MULTIPART, "django-oscar"),
        ("POST /pt/module/ps_checkpayment/validation", None, "prestashop"),
        ("GET /module/ps_checkout/validate", None, "prestashop"),
        ("FORM /module/anybank/start", None, "prestashop"),
        ("GET /index.php?route=extension/payment/cod/confirm", None, "opencart"),
        ("POST /index.php?route=extension/payment/sagepay_direct/send", None, "opencart"),
        ("POST /index.php?route=extension/payment/paypal/approveOrder", None, "opencart"),
        ("POST /checkout/spc/place-order", None, "amazon"),
        ("FORM /checkout/order", None, "shopware"),
        ("POST /checkout/preview/", "action=back", None),
        ("FORM /checkout/confirm/", "accept_terms=on", None),
        ("POST /?wc-ajax=ppc-approve-order", {"should_create_wc_order": False}, None),
        (f"POST {STORE}/batch", {"requests": [CART_CALL]}, None),
        ("POST /module/cookiebanner/ajax", None, None),
        ("FORM /module/ps_emailsubscription/subscription", None, None),
        ("POST /graphql/", {"query": "{ checkoutCompleted }"}, None),
        ("GET /checkout/p/1/spc", None, None),
        ("GET /search?q=wc-ajax=checkout", None, None),
        ("HEAD /module/ps_checkout/validate", None, None),
        ("OPTIONS /module/ps_checkout/validate", None, None),
    ],
)
def test_an_order_is_known_however_it_is_spelt(line, body, platform):
    order = order_request(request(line, body), TABLE)
    assert (order and order.platform.id) == platform


@pytest.mark.parametrize(
    "line",
    ["GET /checkouts/unstable/graphql?operationName=PollForReceipt", "GET /a/checkout/confirm/?async_id=1"],
)
def test_a_poll_is_known_and_is_no_order(line):
    assert order_request(request(line), TABLE).is_poll


@pytest.mark.parametrize(
    ("platform", "line", "body", "headers"),
    [
        ("woocommerce-classic", "POST /?wc-ajax=update_order_review", None, None),
        ("woocommerce-blocks", f"GET {STORE}/checkout", None, None),
        ("woocommerce-blocks", f"POST {STORE}/checkout?__experimental_calc_totals=true", {}, AS_PUT),
        ("woocommerce-blocks", f"POST {STORE}/batch", {"requests": [CART_CALL]}, None),
        ("prestashop", "POST /pedido", STOCK_CHECK, None),
        ("shopify", "POST /checkouts/internal/graphql/persisted", {"operationName": "Proposal"}, None),
        ("vtex", "POST /api/checkout/pub/orderForm/a1/attachments/paymentData", {}, None),
        ("magento", "POST /rest/default/V1/carts/mine/set-payment-information", {}, None),
        ("magento", "GET /rest/default/V1/carts/mine/payment-information", None, None),
        ("opencart", "GET /index.php?route=checkout/confirm", None, None),
        ("stripe-checkout", "POST https://api.stripe.com/v1/payment_pages/cs_1", None, None),
        ("ifood", "PUT /site-api/v2/carts/a1/items", {}, None),
    ],
)
def test_an_exemption_applies_only_on_its_platform(platform, line, body, headers):
    harmless = request(line, body, headers)
    assert order_request(harmless, TABLE) is None
    assert is_exempt(harmless, BUILTIN_PLATFORMS[platform])
    assert not is_exempt(harmless, BUILTIN_PLATFORMS["django-oscar"])


def test_one_rows_exemption_does_not_hide_anothers_order():
    assert order_request(request("POST /checkout/order?route=checkout/confirm"), TABLE)


@pytest.mark.parametrize(
    ("line", "body", "platform"),
    [
        ("POST /?wc-ajax=update_order_review", None, "woocommerce-classic"),
        (f"POST {STORE}/batch", {"requests": [CART_CALL]}, "woocommerce-blocks"),
        ("GET /?rest_route=/wc/store/v1/cart", None, "woocommerce-blocks"),
        ("POST /commande", STOCK_CHECK, "prestashop"),
        ("POST /?wc-ajax=some_gateway_pay", None, None),
        (f"POST {STORE}/cart?wc-ajax=add_to_cart", None, None),
        ("GET /index.php?route=checkout/confirm", None, None),
        ("GET /rest/default/V1/carts/mine/totals", None, None),
        ("POST /cart", {"note": STOCK_CHECK}, None),
    ],
)
def test_a_platform_is_known_only_by_a_sign_of_its_own(line, body, platform):
    behind = platform_behind(request(line, body), TABLE)
    assert (behind and behind.id) == platform


@pytest.mark.parametrize("line", ["POST /api/cart?a=1", "POST /graphql", "FORM /checkout/", "PUT /upload"])
def test_an_ordinary_requests_body_is_never_parsed(line, monkeypatch):
    monkeypatch.setattr(HttpMessage, "fields", property(lambda _: pytest.fail("the body was parsed")))
    ordinary = request(line, {"query": "mutation { addItem(id: 1) { id } }"})
    assert (order_request(ordinary, TABLE), platform_behind(ordinary, TABLE)) == (None, None)


def test_confirming_a_payment_charges_and_making_a_token_does_not():
    assert charges(request("POST https://api.stripe.com/v1/payment_intents/pi_1/confirm"), TABLE)
    assert not charges(request("POST https://api.stripe.com/v1/payment_methods"), TABLE)


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ("https://region1.google-analytics.com/g/collect", True),
        ("https://o1.ingest.us.sentry.io/api/1/envelope/", True),
        ("https://www.facebook.com/tr/?id=1", True),
        ("https://r.stripe.com", True),
        ("https://api.hcaptcha.com/x", True),
        ("https://www.facebook.com/api/graphql/", False),
        ("https://sentry.io/api/0/subscription/", False),
        ("https://api.stripe.com/v1/tokens", False),
        ("https://shop.example/.clarity.ms/", False),
        ("https://clarity.ms.example/", False),
    ],
)
def test_only_services_that_take_no_orders_are_bystanders(address, expected):
    assert is_unrelated(request(f"POST {address}")) is expected


@pytest.mark.parametrize(
    ("first", "again"),
    [
        (("POST /order?t=1", "nonce=a"), ("POST /order?t=2", "nonce=b")),
        (("POST /carts/17/close",), ("POST /carts/0b9e6f0e-5a1c/close",)),
        (("POST /order;jsessionid=A",), ("POST /order;jsessionid=B",)),
        (("POST /?rest_route=/orders/17&_=1",), ("POST /?_=2&rest_route=/orders/18",)),
        (("POST /api", {"action": "order", "at": 1}), ("POST /api", {"at": 2, "action": "order"})),
    ],
)
def test_a_retry_has_the_same_endpoint(first, again):
    assert endpoint_of(request(*first)) == endpoint_of(request(*again))


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (("POST /order",), ("PUT /order",)),
        (("POST /order",), ("POST /order", None, AS_PUT)),
        (("POST /order",), ("POST https://pay.example/order",)),
        (("POST /checkout/step2",), ("POST /checkout/step3",)),
        (("POST /check-v2",), ("POST /place-v2",)),
        (("POST /?wc-ajax=checkout",), ("POST /?wc-ajax=apply_coupon",)),
        (("GET /index.php?route=a/confirm",), ("GET /index.php?route=a/cart",)),
        (("POST /ajax.php", "action=order"), ("POST /ajax.php", "action=check")),
        (("POST /graphql", {"operationName": "Pay"}), ("POST /graphql", {"operationName": "Cart"})),
        (("POST /graphql", {"query": "mutation { pay }"}), ("POST /graphql", {"query": "mutation { add }"})),
    ],
)
def test_another_action_has_another_endpoint(one, other):
    assert endpoint_of(request(*one)) != endpoint_of(request(*other))


@given(st.text(), st.binary() | st.just(b"[" * 100_000) | st.just(b'{"value": %s}' % (b"9" * 5000)))
def test_no_address_or_body_is_an_error(text, body):
    for url in (text, f"https://shop.example/api/checkout/pub/orderForm/a/transaction?{text}"):
        odd = BrowserRequest("POST", url, {}, body)
        if order := order_request(odd, TABLE):
            order.other_amount(Money(0))
        platform_behind(odd, TABLE)
        is_unrelated(odd)
        assert endpoint_of(odd).startswith("POST ")
