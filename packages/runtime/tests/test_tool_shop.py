"""A shop's tools under the running guard, with the relay's rules and no network."""

import threading
import uuid
from datetime import UTC, datetime

import pytest

from support.purchases import Line, PurchaseRig
from support.tool_shops.checkouts import COMPLETE, checkout
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.checkout.tool_calls.tool_server import (
    NotCalled,
    Tool,
    ToolAnswer,
    ToolCall,
    ToolServerError,
)
from upay3food_domain.testing import InMemoryLedger
from upay3food_runtime.tool_guard import ToolGuard
from upay3food_runtime.tool_shop import ToolShop

COMPLETED = checkout(status="completed", order={"id": "7001"})
READ = ToolCall("get_checkout", {"id": "c1"})


class Shop:
    """Its owner approves at once. Each order call takes the next of `script`: an error, or an answer."""

    def __init__(self, *script):
        self.script, self.cart, self.orders, self.then = list(script), checkout(), [], {}
        self.line = Line(rig := PurchaseRig())
        self.find = rig.agent.find
        payment = Payment(
            None,
            ledger=InMemoryLedger(),
            key_secret=b"secret",
            clock=(clock := lambda: datetime.now(UTC)),
            new_id=lambda: uuid.uuid4().hex,
            approver=self.line,
            platforms=(),
        )
        self.guarded = ToolShop("https://shop.example", self, lambda: ToolGuard(payment), clock)

    def tools(self):
        return [Tool(READ.name, schema={"properties": {"id": {}}}), Tool(COMPLETE.name), Tool("seal")]

    def call(self, call):
        if call.name == READ.name:
            return ToolAnswer(structured=self.cart)
        self.orders.append(call)
        self.cart = self.cart | self.then
        if isinstance(answer := self.script.pop(0), Exception):
            raise answer
        return ToolAnswer(structured=answer)

    def order(self, call=COMPLETE, given_up=None):
        return self.guarded.call(call, given_up or threading.Event())[1]


def test_a_lost_answer_is_asked_for_again_under_the_same_key():
    result = (shop := Shop(ToolServerError("lost"), COMPLETED)).order()
    first, second = (call.arguments for call in shop.orders)
    assert (first == second, len(first["meta"]["idempotency-key"])) == (True, 36)
    assert shop.find(result.purchase_id).receipt.order_number == "7001"


@pytest.mark.parametrize("why", ["another tool", "a changed checkout"])
def test_a_lost_answer_is_otherwise_unknown_and_is_never_sent_again(why):
    shop = Shop(ToolServerError("lost"), COMPLETED)
    shop.then = checkout("Vase") if why == "a changed checkout" else {}
    call = ToolCall("seal", COMPLETE.arguments) if why == "another tool" else COMPLETE
    result = shop.order(call)
    shop.cart = checkout()
    assert (shop.find(result.purchase_id).state, shop.order(call).reason) == ("unknown", "unknown")
    assert (len(shop.orders), str(result.problem), result.was_stopped_unsent) == (1, "lost", False)


def test_a_refusal_of_the_second_try_does_not_free_the_first():
    result = (shop := Shop(ToolServerError("lost"), checkout(status="incomplete"))).order()
    assert (len(shop.orders), shop.find(result.purchase_id).state) == (2, "unknown")


def test_an_order_in_progress_gets_its_receipt_when_its_checkout_is_next_read():
    shop = Shop(checkout(status="complete_in_progress"))
    purchase = shop.order().purchase_id
    assert (shop.find(purchase).state, len(shop.orders)) == ("unknown", 1)
    shop.cart = COMPLETED
    shop.order(READ)
    assert (shop.find(purchase).state, shop.find(purchase).receipt.order_number) == ("ordered", "7001")


def test_a_call_that_never_left_leaves_the_approval_good():
    shop = Shop(NotCalled("down"), COMPLETED)
    assert (shop.order().reason, shop.order().reason) == ("shop_unreachable", None)


@pytest.mark.parametrize("why", ["ask", "claim", "the client gave up"])
def test_nothing_goes_without_the_relays_claim_or_for_a_client_that_has_gone(why):
    shop, given_up = Shop(COMPLETED), threading.Event()
    shop.line.down = {why}
    if why == "the client gave up":
        given_up.set()
    assert (shop.order(given_up=given_up).was_stopped_unsent, shop.orders) == (True, [])
    shop.line.down = set()
    assert (shop.order().failure, len(shop.orders)) == (None, 1)
