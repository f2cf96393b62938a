"""The table of platforms: each row against a model of its request and answers, and a user's own rows."""

import json
import tomllib

import pytest

from upay3food_domain.checkout.order_requests import order_request
from upay3food_domain.checkout.shop_response import ResponseKind, read_response
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.web.requests import BrowserRequest, ShopAnswer
from upay3food_files.platforms import BUILTIN_PLATFORMS, platforms_from

SHOP = "https://shop.example"
TABLE = BUILTIN_PLATFORMS.values()


def encoded(body):
    return (body if isinstance(body, str) else json.dumps(body)).encode()


def says(body="", status=200):
    return ShopAnswer(status, body=encoded(body))


def leads_to(address):
    return ShopAnswer(302, address)


def sent(line, body="", table=TABLE):
    method, path = line.split()
    return order_request(BrowserRequest(method, SHOP + path, {}, encoded(body)), table)


def completing(**result):
    return says({"data": {"checkoutComplete": {"order": None, "confirmationNeeded": False, **result}}})


TOTAL = {"input": {"payment": {"totalAmount": {"value": {"amount": "32.98"}}}}}
RECEIPT = {"__typename": "ProcessedReceipt", "orderIdentity": {"buyerIdentifier": "7001"}}
# The request and its body, an acceptance and its number, and a rejection.
MODELS = {
    "woocommerce-classic": (
        "POST /?wc-ajax=checkout", "a=1", says({"result": "success", "order_id": 7001}), "7001",
        says({"result": "failure", "messages": "<li>Billing postcode is required.</li>", "reload": False}),
    ),
    "woocommerce-blocks": (
        "POST /loja/wp-json/wc/store/v1/checkout?_locale=user", {"expected_total": "3298"},
        says({"order_id": 5, "order_number": "7001", "payment_result": {"payment_status": "success"}}),
        "7001",
        says({"code": "woocommerce_rest_checkout_total_mismatch", "data": {"status": 409}}, 409),
    ),
    "shopify": (
        "POST /checkouts/internal/graphql/persisted",
        {"operationName": "SubmitForCompletion", "variables": TOTAL},
        says({"data": {"receipt": RECEIPT}}), "7001",
        says({"data": {"submitForCompletion": {"__typename": "Throttled"}}}),
    ),
    "vtex": (
        "POST /api/checkout/pub/orderForm/a1b2/transaction", {"value": 3298},
        says({"orders": [{"orderGroup": "7001", "orderId": "7001-01"}]}), "7001-01", says({}, 400),
    ),
    "magento": (
        "POST /rest/default/V1/guest-carts/a1b2/payment-information", {}, says('"12"'), None,
        says({"message": "Transaction has been declined. Please try again later."}, 400),
    ),
    "django-oscar": (
        "POST /pt-br/checkout/preview/", "action=place_order", leads_to("/checkout/thank-you/"), None,
        leads_to("/checkout/payment-details/"),
    ),
    "prestashop": (
        "GET /index.php?fc=module&module=ps_wirepayment&controller=validation", "",
        leads_to(f"{SHOP}/order-confirmation?id_order=7001"), None, leads_to(f"{SHOP}/order?step=1"),
    ),
    "opencart": (
        "GET /index.php?route=extension/opencart/payment/cod.confirm", "",
        says({"redirect": f"{SHOP}/index.php?route=checkout/success"}), None,
        says({"redirect": f"{SHOP}/index.php?route=checkout/failure"}),
    ),
    "amazon": (
        "POST /checkout/p/p-1/spc/place-order", "a=1", leads_to("/gp/buy/thankyou/?purchaseId=1"), None, None,
    ),
    "stripe-checkout": (
        "POST /v1/payment_pages/cs_a1/confirm", "expected_amount=3298", says({"status": "complete"}), None,
        says({"error": {"code": "card_declined", "payment_intent": {"metadata": {"order_id": "7"}}}}, 402),
    ),
    "ifood": (
        "POST /site-api/v2/carts/a1b2/checkout",
        {"paymentSources": {"sources": [{"amount": {"value": 30}}, {"amount": {"value": 2.98}}]}},
        says({"orderId": "7001-a"}, 201), "7001-a", says({}, 422),
    ),
    "bigcommerce": (
        "POST /internalapi/v1/checkout/order", {},
        says({"data": {"order": {"orderId": 7001, "isComplete": True}}}, 201), "7001", says({}, 400),
    ),
    "shopware": (
        "POST /store-api/checkout/order", {}, says({"orderNumber": "7001"}), "7001",
        says({"errors": [{"code": "CHECKOUT__CART_EMPTY"}]}, 400),
    ),
    "medusa": (
        "POST /store/carts/cart_01/complete", "", says({"type": "order", "order": {"display_id": 7}}), "7",
        says({"type": "cart", "cart": {"id": "cart_01"}, "error": {"message": "Declined"}}),
    ),
    "saleor": (
        "POST /graphql/", {"query": "mutation Pay($id: ID!) { checkoutComplete(id: $id) { order { id } } }"},
        completing(order={"id": "T3Jk", "number": "7001"}), "7001",
        completing(errors=[{"code": "INSUFFICIENT_STOCK"}]),
    ),
    "salesforce": (
        "POST /on/demandware.store/Sites-a-Site/en_US/CheckoutServices-PlaceOrder", "",
        says({"error": False, "orderID": "00007001"}), "00007001", says({"error": True}),
    ),
    "pretix": (
        "POST /org/show/checkout/confirm/", "csrfmiddlewaretoken=a&ajax=1",
        says({"ready": True, "success": True, "redirect": "/org/show/order/QWERT/a1b2/?thanks=1"}), "QWERT",
        says({"ready": True, "success": False, "redirect": "/org/show/checkout/confirm/"}),
    ),
    "evershop": (
        "POST /api/carts/0b9e6f0e-5a1c-4d53-9c55-3f6d1c7a2e10/checkout", {},
        says({"data": {"order_id": 1, "order_number": "10001", "grand_total": 32.98}}), "10001",
        says({"error": {"status": 400, "message": "Invalid cart"}}, 400),
    ),
}  # fmt: skip


@pytest.mark.parametrize("name", BUILTIN_PLATFORMS)
def test_each_row_knows_its_order_its_amount_and_its_answers(name):
    line, body, accepted, number, rejected = MODELS[name]
    order = sent(line, body)
    assert (order.platform.id, order.is_poll, order.other_amount(Money(3298))) == (name, False, None)
    assert order.other_amount(Money(3299)) == (Money(3298) if order.platform.amount else None)
    response = read_response(accepted, order.platform, SHOP)
    assert (response.kind, response.number) == (ResponseKind.ACCEPTED, number)
    assert rejected is None or read_response(rejected, order.platform, SHOP).kind is ResponseKind.REJECTED
    assert read_response(says(status=502), order.platform).kind is ResponseKind.IN_DOUBT
    assert read_response(says("<h1>Pedido confirmado</h1>"), order.platform).kind is ResponseKind.UNCLEAR


GENERAL = "A server error stopped your order from being placed. Please try to place your order again."


@pytest.mark.parametrize(
    ("name", "answer", "said"),
    [
        ("magento", says({"message": GENERAL}, 400), ResponseKind.IN_DOUBT),
        ("magento", says({"message": "Si è verificato un errore. Riprova."}, 400), ResponseKind.IN_DOUBT),
        (
            "magento",
            says({"errors": [{"message": f"Unable to place order: {GENERAL}"}]}),
            ResponseKind.IN_DOUBT,
        ),
        ("magento", says({"errors": [{"message": "Transaction has been declined."}]}), ResponseKind.REJECTED),
        ("magento", says({"response": "Your order number is: 000000012."}), ResponseKind.ACCEPTED),
        ("saleor", completing(confirmationNeeded=True), ResponseKind.CALL_AGAIN),
        (
            "shopify",
            says({"data": {"submitForCompletion": {"__typename": "SubmitSuccess"}}}),
            ResponseKind.UNCLEAR,
        ),
        ("shopify", says(status=429), ResponseKind.IN_DOUBT),
        ("pretix", says({"ready": False, "async_id": "a1"}), ResponseKind.UNCLEAR),
        ("pretix", says({"ready": True, "redirect": "/hall/gig/checkout/confirm/"}), ResponseKind.REJECTED),
        (
            "pretix",
            says({"ready": True, "success": False, "message": "An unexpected error"}),
            ResponseKind.IN_DOUBT,
        ),
        ("evershop", says({"error": {"message": "Out of stock"}}, 500), ResponseKind.IN_DOUBT),
        (
            "bigcommerce",
            says({"data": {"order": {"orderId": 7, "isComplete": False}}}, 201),
            ResponseKind.UNCLEAR,
        ),
        ("woocommerce-classic", leads_to(f"{SHOP}/checkout/order-received/17/?key=a"), ResponseKind.ACCEPTED),
        ("woocommerce-classic", says({"result": "failure", "order_id": 17}), ResponseKind.IN_DOUBT),
        (
            "vtex",
            says({"orders": [{"orderGroup": "7"}], "messages": [{"status": "error"}]}),
            ResponseKind.IN_DOUBT,
        ),
        ("vtex", says(status=409), ResponseKind.IN_DOUBT),
        ("django-oscar", leads_to("https://pay.example/checkout/"), ResponseKind.UNCLEAR),
        ("django-oscar", leads_to("//pay.example/checkout/"), ResponseKind.UNCLEAR),
        ("prestashop", leads_to("https://pay.example/order?step=1"), ResponseKind.UNCLEAR),
    ],
)
def test_a_platforms_other_answers_are_read_as_it_means_them(name, answer, said):
    assert read_response(answer, BUILTIN_PLATFORMS[name], SHOP).kind is said


def test_a_redirect_to_a_host_is_no_rejection_unless_that_host_is_known_to_be_the_shops():
    back = leads_to(f"{SHOP}/order?step=1")
    assert read_response(back, BUILTIN_PLATFORMS["prestashop"]).kind is ResponseKind.UNCLEAR


@pytest.mark.parametrize(
    ("name", "field", "written", "total", "other"),
    [
        ("woocommerce-blocks", "expected_total", 549, Money(54900, "SEK"), None),
        ("woocommerce-blocks", "expected_total", 54900, Money(54900, "SEK"), None),
        ("woocommerce-blocks", "expected_total", 54900, Money(549, "JPY"), None),
        ("woocommerce-blocks", "expected_total", 649, Money(54900, "SEK"), Money(64900, "SEK")),
        ("vtex", "value", 1299000, Money(12990, "CLP"), None),
        ("vtex", "value", 329800, Money(3298), Money(329800)),
        ("stripe-checkout", "expected_amount", 50000, Money(500, "ISK"), None),
        ("stripe-checkout", "expected_amount", 500, Money(500, "JPY"), None),
        ("stripe-checkout", "expected_amount", 50000, Money(500, "JPY"), Money(50000, "JPY")),
        ("stripe-checkout", "expected_amount", 5120, Money(5120, "KWD"), None),
    ],
)
def test_minor_units_are_the_platforms(name, field, written, total, other):
    assert sent(MODELS[name][0], {field: written}).other_amount(total) == other


def own_table(*lines):
    return platforms_from(tomllib.loads("\n".join(["[mine]", 'order = [{ ":path" = "/close" }]', *lines])))


def test_a_users_row_names_its_amount_and_its_answers():
    table = own_table(
        'accepted = [{ ":status" = "201" }]',
        'rejected = [{ "result.state" = "refused" }, { ":status" = "200" }]',
        'number = ["result.code"]',
        'amount = ["payments.*.cents"]',
        "minor_units = true",
    )
    order = sent("POST /close", {"payments": [{"cents": 3000}, {"cents": 298}]}, table.values())
    assert (order.other_amount(Money(3298)), order.other_amount(Money(1))) == (None, Money(3298))
    assert read_response(says({"result": {"code": "A7"}}, 201), order.platform).number == "A7"
    assert read_response(says({"result": {"state": "refused"}}), order.platform).kind is ResponseKind.REJECTED
    assert read_response(says("<p>Obrigado</p>"), order.platform).kind is ResponseKind.UNCLEAR


def test_a_row_that_names_no_answers_is_read_as_any_shop_is():
    assert read_response(says({"order_id": 7}), own_table()["mine"]).kind is ResponseKind.ACCEPTED


@pytest.mark.parametrize(
    "line",
    [
        "decimals = 2",
        "decimals = { SEK = [] }",
        "decimals = { SEK = [99] }",
        "known_by = [{}]",
        "orders = []",
    ],
)
def test_a_mistake_in_a_row_is_refused(line):
    with pytest.raises(InvalidInput):
        own_table(line)
