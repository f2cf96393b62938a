import json
from datetime import UTC, datetime

import pytest
from hypothesis import given, strategies as st

from support.purchases import PurchaseRig
from support.tool_shops.checkouts import COMPLETE, checkout
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.checkout.tool_calls.call_history import FreeCallHistory
from upay3food_domain.checkout.tool_calls.cart import Cart
from upay3food_domain.checkout.tool_calls.free_calls import is_free, reads_the_cart
from upay3food_domain.checkout.tool_calls.outcome import outcome_of
from upay3food_domain.checkout.tool_calls.shop_address import ShopAddress
from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall, ToolServerError
from upay3food_domain.money import Money
from upay3food_domain.purchases.documents import question_document
from upay3food_domain.purchases.register import PurchaseRefused
from upay3food_domain.web.origins import merchant_origin

FREE = """getUser listAddresses searchOffers browseOffers getRecommendations getMerchant getItem getCart
    listVouchers getCartDeliveryMethods listPaymentMethods trackOrder getOrder createAddress createCart
    addItemToCart updateCartItem removeItemFromCart setVoucher setCartDelivery setCartPayment create_checkout
    get_checkout update_checkout cancel_checkout search_anything"""
LOCKED = """submitOrder complete_checkout checkout createOrder updateOrder cancelOrder seal_the_deal
    get_it_now get_ride search_and_buy search_then_grab add_to_cart_and_checkout create_checkout_payment
    add_payment set_cart_live fecharPedido 注文 _"""
WORDS = st.sampled_from(
    ["id", "ucp", "totals", "type", "amount", "total", "line_items", "status", "order", "c1"]
)
ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=4),
    max_leaves=12,
)


def question(cart, call=COMPLETE, **edits):
    answer = ToolAnswer.of(cart if isinstance(cart, str) else json.dumps(cart))
    return Cart(call, answer).as_a_page("https://shop.example", edits, datetime.now(UTC)).question


def covers(first, later):
    rig = PurchaseRig()
    return rig.owner.approve(rig.agent.ask(first).id, total=None if first.total else Money(9000)).covers(
        later
    )


def test_only_what_is_known_to_search_or_edit_a_cart_is_free():
    assert [name for name in FREE.split() if not is_free(Tool(name), ToolCall(name))] == []
    assert [name for name in LOCKED.split() if is_free(Tool(name), ToolCall(name))] == []


def test_a_read_only_mark_frees_a_tool_unless_its_name_orders():
    marked = ["weather", "order_status", "place_order", "review_and_pay"]
    assert [is_free(Tool(name, read_only=True), ToolCall(name)) for name in marked] == [
        True,
        True,
        False,
        False,
    ]


def test_a_switch_that_orders_locks_an_edit():
    calls = [{"submit": False}, {"place_id": "7"}, {"placeOrder": True}]
    assert [is_free(Tool("update_cart"), ToolCall("update_cart", each)) for each in calls] == [
        True,
        True,
        False,
    ]


def test_the_cart_that_is_read_is_the_one_that_the_order_names():
    assert list(filter(lambda name: reads_the_cart(Tool(name)), FREE.split())) == ["getCart", "get_checkout"]
    reader, shopping = (
        Tool("getCart", schema={"properties": {"cartId": {}}, "required": ["cartId"]}),
        FreeCallHistory(),
    )
    with pytest.raises(ToolServerError, match="no cart has been read"):
        shopping.cart_reading_call(ToolCall("go"), [reader])
    for cart in "ab":
        shopping.note(Tool("addItemToCart"), ToolCall("addItemToCart", {"cartId": cart}))
    orders = [{}, {"cart_id": "z"}, {"reference": "a"}]
    read = [shopping.cart_reading_call(ToolCall("go", each), [reader]).arguments["cartId"] for each in orders]
    assert (read, shopping.cart_reading_call(ToolCall("go"), [])) == (["b", "z", "a"], None)


@pytest.mark.parametrize("call", [COMPLETE, ToolCall("submitOrder", {"cartId": "c1", "userConsent": True})])
@given(st.lists(st.integers(-200, 900), max_size=4), st.integers(-3, 3))
def test_a_ucp_total_is_offered_exactly_when_it_adds_up(call, others, error):
    rows = [("subtotal", 2000), *(("fee", cents) for cents in others), ("total", 2000 + sum(others) + error)]
    cart = checkout(totals=[{"type": kind, "amount": cents} for kind, cents in rows])
    if error:
        with pytest.raises(PurchaseRefused, match="total_mismatch"):
            question(cart, call)
    else:
        assert question({"checkout": cart}, call).total == Money(2000 + sum(others))


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"status": "incomplete"}, "quote_invalid"),
        ({"status": "complete_in_progress"}, "unknown"),
        ({"line_items": [{"item": {"title": "Mug", "price": 1}, "quantity": 1}]}, "quote_invalid"),
        (
            {"totals": [{"type": kind, "amount": 2000} for kind in ("subtotal", "total", "total")]},
            "page_unreadable",
        ),
        ({"currency": "reais"}, "page_unreadable"),
    ],
)
def test_a_checkout_that_is_not_final_is_refused(change, reason):
    with pytest.raises(PurchaseRefused) as refused:
        question(checkout(**change))
    assert refused.value.reason == reason


@pytest.mark.parametrize(
    "arguments", [{"amount": 500}, {"id": "c1", "tip": 500}, {"id": "c1", "express": True}]
)
def test_a_checkouts_total_does_not_vouch_for_a_call_that_may_cost_more(arguments):
    asked = question(checkout(), ToolCall("buy", arguments))
    assert (asked.total, covers(question(checkout()), asked)) == (None, False)


def test_an_approval_of_a_checkout_covers_nothing_that_is_added_later():
    address = {"methods": [{"destinations": [{"id": "d", "street_address": "Rua A, 1"}]}]}
    assert question(checkout(fulfillment=address)).terms.deliver_to == "Rua A, 1"
    later = [{"expires_at": "soon"}, {"fulfillment": address}, {"subscription": {"every": "month"}}]
    assert [covers(question(checkout()), question(checkout(**each))) for each in later] == [
        True,
        False,
        False,
    ]


def test_an_approval_of_the_shops_words_covers_only_a_new_timestamp():
    def asked(call=COMPLETE, **more):
        return question({"items": [f"Item {n}" for n in range(200)], "total": 5217, **more}, call)

    assert (covers(asked(updatedAt=1), asked(updatedAt=2)), asked().amounts) == (True, ("total: 5217",))
    others = [asked(total=5216), asked(address="B"), asked(ToolCall("tip")), asked(ToolCall(COMPLETE.name))]
    assert [covers(asked(), other) for other in others] == [False] * 4
    assert not covers(question("1 açaí\nTotal R$ 20,00"), question("1 pizza\nTotal R$ 20,00"))


def test_an_approval_does_not_cover_another_credential():
    def paying(token):
        payment = {"instruments": [{"id": "1", "credential": {"token": token}}]}
        return question(checkout(), ToolCall(COMPLETE.name, {"id": "c1", "checkout": {"payment": payment}}))

    assert [covers(paying("a"), paying(token)) for token in "ab"] == [True, False]


def test_no_card_or_credential_is_sent_to_the_owner():
    paying = {"card": "4242 4242 4242 4242", "cvv": "737", "payment": {"credential": {"value": "tok_secret"}}}
    said = str(question("A mug", ToolCall("pay", paying)).terms.chosen["arguments"])
    assert said == "card: …4242"
    assert "tok_secret" not in str(question_document(question("", ToolCall("pay", paying))))


@pytest.mark.parametrize(
    ("said", "is_error", "outcome"),
    [
        (checkout(status="completed", order={"id": "7"}), False, ResponseKind.ACCEPTED),
        (checkout(status="requires_escalation"), False, ResponseKind.REJECTED),
        (checkout(status="incomplete", order={"id": "7"}), False, ResponseKind.IN_DOUBT),
        (checkout(status="complete_in_progress"), False, ResponseKind.IN_DOUBT),
        (checkout(), False, ResponseKind.IN_DOUBT),
        ({"error": "STORE_CLOSED"}, False, ResponseKind.REJECTED),
        ({"error": "timed out"}, True, ResponseKind.IN_DOUBT),
        ({"orderId": "7"}, True, ResponseKind.IN_DOUBT),
        ("Error executing tool", True, ResponseKind.IN_DOUBT),
        ("Thanks!", False, ResponseKind.UNCLEAR),
    ],
)
def test_only_a_plain_refusal_frees_the_approval(said, is_error, outcome):
    assert outcome_of(ToolAnswer(structured=said, is_error=is_error)).response.kind is outcome


@given(ANYTHING, st.sampled_from([*checkout(), "fulfillment", "payment", "order", "messages"]))
def test_any_answer_is_a_sound_question_or_a_refusal(anything, part):
    for cart in (anything, checkout(**{part: anything})):
        assert outcome_of(
            ToolAnswer(structured=cart)
        ).response.kind is not ResponseKind.ACCEPTED or "order" in str(cart)
        try:
            asked = question(cart)
        except PurchaseRefused:
            continue
        asked.ensure_sound()
        assert asked.total in (None, Money(2000))


def test_each_command_is_a_shop_of_its_own():
    origins = [ShopAddress(command=["/bin/node", "/a/My_Shop.js", key]).origin for key in ("1", "2")]
    assert (list(map(merchant_origin, origins)), len(set(origins))) == (origins, 2)
    assert origins[0].startswith("http://my-shop-js.")
