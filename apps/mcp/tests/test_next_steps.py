import pytest
from upay3food_domain.purchases.buying.verbs import PurchaseStatus

from support.purchases import PurchaseRig
from upay3food_domain import NoAnswer
from upay3food_mcp import next_steps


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
