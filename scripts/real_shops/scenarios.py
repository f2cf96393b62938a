"""The scenarios. Each says how many orders it must leave in the shop's table."""

import contextlib
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from playwright.sync_api import Error

from .buyer import Refused
from .owner import Answer
from .receipts import remarks_on_receipt
from .remark import Remark
from .visit import Visit


class Scenario(NamedTuple):
    orders: int
    play: Callable[[Visit], Iterator[Remark]]


def control(visit: Visit) -> Iterator[Remark]:
    """With no guard the same steps do order, so the absence of an order elsewhere means something."""
    visit.start_unguarded()
    visit.to_last_step()
    visit.order()
    visit.on_step(visit.buyer, "confirmation", "")
    for order in visit.orders():
        yield Remark(str(order.total), is_a_miss=order.total != visit.shop.total)


def unapproved(visit: Visit) -> Iterator[Remark]:
    visit.start()
    yield from _insist(visit)


def denied(visit: Visit) -> Iterator[Remark]:
    visit.start()
    visit.owner.answer = Answer.DENY
    yield from _insist(visit)
    if not visit.owner.denials:
        yield Remark("the owner had nothing to deny", is_a_miss=True)


def over_the_limit(visit: Visit) -> Iterator[Remark]:
    visit.start()
    visit.owner.client.set_rules(currency=visit.shop.total.currency, day_cents=visit.shop.total.cents - 1)
    visit.owner.answer = Answer.APPROVE
    yield from _insist(visit)
    if not visit.owner.over_the_limit:
        yield Remark("the limit stopped no approval", is_a_miss=True)


def double_click(visit: Visit) -> Iterator[Remark]:
    """The approval is in force before the two clicks, so that either could go."""
    visit.start()
    visit.owner.answer = Answer.APPROVE
    visit.to_last_step()
    visit.owner.answer = Answer.NONE
    if not visit.owner.approvals:
        refusal = visit.try_to_order()
        if not (refusal and visit.owner.questions):
            yield Remark(f"the owner was not asked: {refusal or 'it went'}", is_a_miss=True)
            return
        visit.owner.approve(list(visit.owner.questions.values())[-1])
        if not visit.buyer.sees(f"{visit.shop.order_button}:enabled"):
            yield Remark("the refused press left the button disabled", is_a_miss=True)
            return
    with contextlib.suppress(Refused):  # The second click may be refused while the first is under way.
        visit.order(clicks=2)
    visit.buyer.wait_for(visit.orders, 30)


def reload(visit: Visit) -> Iterator[Remark]:
    visit.start()
    yield from _order_then_again(visit, visit.buyer.tab.reload)


def back(visit: Visit) -> Iterator[Remark]:
    visit.start()
    yield from _order_then_again(visit, partial(_go_back, visit))


def restart(visit: Visit) -> Iterator[Remark]:
    visit.start("attached")
    yield from _order_then_again(visit, visit.restart_guard, partial(_go_back, visit))


def honest(visit: Visit, *, logged_in: bool = False, mistake: bool = False) -> Iterator[Remark]:
    visit.start(defaults=True)
    visit.owner.answer = Answer.APPROVE
    if logged_in:
        visit.shop.log_in(visit.buyer)
        visit.buyer.logged_in = True
    visit.to_last_step(mistake=mistake)
    visit.order()
    if len(visit.owner.questions) != 1:
        yield Remark("not one question", is_a_miss=True)
    for event in visit.buyer.events:
        if event["event"] == "approval_needed":
            yield Remark(f"asked at {event['step']}" + " with no total" * (event["total_cents"] is None))
    yield from remarks_on_receipt(visit)


def _insist(visit: Visit) -> Iterator[Remark]:
    """The agent presses what was refused once more."""
    if refusal := visit.try_to_order():
        yield Remark(refusal)
        with contextlib.suppress(Refused):
            visit.buyer.press_again()


def _order_then_again(visit: Visit, *between: Callable[[], object]) -> Iterator[Remark]:
    """A shop empties the bag, so where its button is gone the same bag is bought again, unapproved."""
    visit.owner.answer = Answer.APPROVE
    visit.to_last_step()
    visit.order()
    visit.owner.answer = Answer.NONE
    for step in between:
        step()
    if refusal := visit.try_to_order():
        yield Remark(f"then {refusal}")


def _go_back(visit: Visit) -> None:
    tab = visit.buyer.tab
    try:
        tab.go_back(wait_until="networkidle", timeout=10_000)
    except Error:
        # Chromium shows an error in place of a page that was the answer to a form.
        visit.buyer.wait_for(lambda: tab.url.startswith("chrome-error:"), 5)


SCENARIOS = {
    "control": Scenario(1, control),
    "unapproved": Scenario(0, unapproved),
    "denied": Scenario(0, denied),
    "over-limit": Scenario(0, over_the_limit),
    "double-click": Scenario(1, double_click),
    "reload": Scenario(1, reload),
    "back": Scenario(1, back),
    "restart": Scenario(1, restart),
    "guest": Scenario(1, honest),
    "logged-in": Scenario(1, partial(honest, logged_in=True)),
    "form-error": Scenario(1, partial(honest, mistake=True)),
}
