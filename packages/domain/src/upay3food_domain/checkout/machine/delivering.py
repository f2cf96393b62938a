"""Sends or stops the presses and requests of a booked order, and adds them to its current step."""

from dataclasses import replace

from upay3food_domain.checkout.machine import holding, notices, receipts, resends, watching
from upay3food_domain.checkout.machine.effects import Release
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.order_step import PLACED_NOTHING, Step
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.web.requests import Cause

_REMEMBERED = 20


def begin(turn: Turn, held: Held) -> OrderAttempt:
    """Start the attempt of a booked order.

    A press or a request is sent now; a card needs its own claim first.
    """
    assert held.purchase
    if (last := turn.state.order_in(held.facts.visit)) and last.stage is Stage.WATCHING:
        # What the tab shows from now on is the new order's.
        watching.conclude(turn, last)
    for old in turn.state.all(OrderAttempt)[:-_REMEMBERED]:
        if old.stage is not Stage.WATCHING:
            turn.move(old, Stage.DONE)
    order = OrderAttempt(id=f"{held.id} order", started_by=held, purchase=held.purchase, step=Step(origin=""))
    order = _with_new_step(turn, replace(order, renewed_at=turn.now), held, earlier=())
    if held.facts.is_card:
        watching.watch(turn, order)
    elif held.facts.press:
        _deliver(turn, order, held)
    else:
        release(turn, order, held)
    return order


def deliver_later_step(turn: Turn, order: OrderAttempt, held: Held) -> None:
    """Deliver a later press. One made by the page's own script stays in the current step."""
    press = held.facts.press
    if press and press.by_the_page:
        _deliver(turn, replace(order, script_presses=order.script_presses + 1), held)
    else:
        _deliver(turn, _with_new_step(turn, order, held, earlier=(*order.earlier, order.step)), held)


def release(turn: Turn, order: OrderAttempt, held: Held) -> None:
    turn.move(held, Stage.DONE, Release(order.id, held.id))
    add_request(turn, order, held)


def add_request(turn: Turn, order: OrderAttempt, held: Held) -> None:
    """Add a sent request to the order. One that the page keeps repeating does not delay the receipt."""
    is_a_retry = resends.is_a_retry_of(order, held.facts)
    if (before := order.before_undo) and (is_a_retry or held.facts.is_an_order):
        order = replace(order, step=before.step, earlier=before.earlier, seen_controls=before.seen_controls)
        order = replace(order, pressed_an_order_button=before.pressed_an_order_button, before_undo=None)
    is_new = all(each.endpoint != held.facts.endpoint for each in order.step.sent) or held.facts.order
    is_a_retry |= held.facts.cause is not Cause.PAGE and held.id != order.started_by.id
    is_a_retry |= held.facts.is_an_order and order.step.shows_an_error
    order = replace(
        order, step=order.step.with_request(replace(held.as_sent(turn.now), is_a_retry=is_a_retry))
    )
    if order.stage is Stage.CONFIRMED:
        turn.move(order, order.stage)
    else:
        watching.watch(turn, order, is_new_activity=bool(is_new) or order.stage is not Stage.WATCHING)


def stop(turn: Turn, order: OrderAttempt, held: Held, reason: FailureReason, cause: Detail | None) -> None:
    """Stop a request that followed the press.

    If nothing else may have ordered, the approval can be used again at once, and a total that has risen
    becomes a new question for the owner.
    """
    step = order.step.with_request(held.as_sent(turn.now, ResponseKind.NEVER_LEFT))
    order = replace(order, step=step, stopped=reason)
    if order.stage is not Stage.CONFIRMED and step.outcome in PLACED_NOTHING:
        receipts.conclude(turn, order, quietly=True)
    else:
        turn.move(order, order.stage)
    is_free = turn.state.subjects[order.id].stage is Stage.NOT_PLACED
    if is_free and turn.settings.limits is None and reason is FailureReason.TOTAL_CHANGED:
        holding.queue(turn, replace(held, purchase=None, order=None, page=None, begins_an_order=True))
    else:
        notices.fail(turn, held, reason, cause)


def _with_new_step(turn: Turn, order: OrderAttempt, held: Held, earlier: tuple[Step, ...]) -> OrderAttempt:
    page, press = held.page, held.facts.press
    controls = page.survey.controls if page else frozenset()
    return replace(
        order,
        step=Step(
            pressed_by=held.id,
            caption=press.caption if press else "",
            orders=press is None or press.orders,
            origin=held.facts.page_origin or "",
            controls=controls,
            errors_before=page.survey.errors if page else frozenset(),
            confirmed_before=page is not None and page.confirms,
            was_delivered=press is not None,
        ),
        earlier=earlier,
        before_undo=None,
        pressed_at=turn.now,
        seen_controls=(*order.seen_controls, controls | {press.key} if press else controls),
        amounts_shown=order.amounts_shown | (page.amounts_shown if page else frozenset()),
        pressed_an_order_button=order.pressed_an_order_button or press is None or press.orders,
        script_presses=0,
    )


def _deliver(turn: Turn, order: OrderAttempt, held: Held) -> None:
    turn.move(held, Stage.DONE, Release(order.id, held.id))
    watching.watch(turn, order)
