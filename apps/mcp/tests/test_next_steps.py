import re

import pytest

from support.purchases import PurchaseRig
from support.schedules.by_hand import ByHand
from upay3food_domain import NoAnswer
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_mcp import next_steps
from upay3food_runtime.purchase_tracker import PurchaseStatus


@pytest.mark.parametrize("doubt", ["order", "card", None])
def test_a_model_is_not_told_to_press_again_once_the_owner_has_said_that_it_was_paid(doubt):
    bought = (rig := PurchaseRig()).approved()
    if doubt == "order":
        rig.agent.claim(bought, "claim")
    else:
        rig.answer = NoAnswer if doubt else rig.answer
        rig.pay(bought)
    if doubt:
        rig.owner.resolve(bought, paid=True)
    told = next_steps.after(PurchaseStatus(rig.agent.find(bought), "", None))
    assert ("Do not order again" in told, "press" in told) == (bool(doubt), not doubt)


def advice(shop):
    failures = [event for event in shop.guard.events if hasattr(event, "reason")]
    return next_steps.after(PurchaseStatus(shop.purchases[0], "", failures[-1] if failures else None))


def says_to_press_again(told):
    return bool(re.search(r"press (the order|the button again|again)", told))


@pytest.mark.parametrize("then", ["nothing", "waiting", "a second press", "cancelling", "expiry", "not paid"])
@pytest.mark.parametrize(
    "answer", ["no request", None, ResponseKind.UNCLEAR, ResponseKind.IN_DOUBT, ResponseKind.ACCEPTED]
)
def test_after_a_delivered_press_a_model_is_never_told_to_repeat_it_or_that_nothing_went(answer, then):
    (shop := ByHand(owner=True)).press()
    if answer != "no request":
        shop.send("order", answer)
    shop.wait({"nothing": 0, "expiry": 1000}.get(then, 100))
    bought = shop.purchases[0].id
    if then == "a second press":
        shop.press()
    elif then == "cancelling":
        shop.relay.agent.cancel(bought)
    elif then == "not paid":
        shop.relay.owner.resolve(bought, paid=False)
    assert (says_to_press_again(advice(shop)), "nothing went" in advice(shop)) == (False, False)


@pytest.mark.parametrize("answer", [ResponseKind.REJECTED, ResponseKind.NEVER_LEFT])
def test_after_a_press_that_placed_nothing_a_model_is_told_both(answer):
    (shop := ByHand(owner=True)).order(answer)
    assert says_to_press_again(advice(shop))
    shop.relay.agent.cancel(shop.purchases[0].id)
    assert "nothing went" in advice(shop)
