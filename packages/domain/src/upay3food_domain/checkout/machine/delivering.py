"""A booked order's presses and requests: let each go as a part of its step, or keep it back."""

from dataclasses import replace

from upay3food_domain.checkout.machine import holding, notices, receipts, resends, watching
from upay3food_domain.checkout.machine.effects import LetGo
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.step import PLACED_NOTHING, Step
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.web.requests import Cause

_REMEMBERED = 20


def begin(turn: Turn, held: Held) -> OrderAttempt:
    """Its order is booked. A press or a request now goes, but a card has its own claim to make."""
    assert held.purchase
    if (last := turn.state.order_in(held.facts.visit)) and last.stage is Stage.WATCHING:
        # What the tab shows from now on is the new order's.
        watching.conclude(turn, last)
    for old in turn.state.all(OrderAttempt)[:-_REMEMBERED]:
        if old.stage is not Stage.WATCHING:
            turn.move(old, Stage.DONE)
    order = OrderAttempt(id=f"{held.id} order", maker=held, purchase=held.purchase, step=Step(origin=""))
    order = _stepped(turn, replace(order, renewed_at=turn.now), held, earlier=())
    if held.facts.is_card:
        watching.watch(turn, order)
    elif held.facts.press:
        _deliver(turn, order, held)
    else:
        release(turn, order, held)
    return order


def take_a_step(turn: Turn, order: OrderAttempt, held: Held) -> None:
    press = held.facts.press
    if press and press.by_the_page:
        _deliver(turn, replace(order, page_presses=order.page_presses + 1), held)
    else:
        _deliver(turn, _stepped(turn, order, held, earlier=(*order.earlier, order.step)), held)


def release(turn: Turn, order: OrderAttempt, held: Held) -> None:
    turn.move(held, Stage.DONE, LetGo(order.id, held.id))
    sending(turn, order, held)


def sending(turn: Turn, order: OrderAttempt, held: Held) -> None:
    """A write that the page keeps repeating, such as a poll, does not put the receipt off."""
    is_a_retry = resends.is_a_retry_of(order, held.facts)
    if (before := order.before_going_back) and (is_a_retry or held.facts.is_an_order):
        order = replace(order, step=before.step, earlier=before.earlier, passed=before.passed)
        order = replace(order, pressed_an_order_button=before.pressed_an_order_button, before_going_back=None)
    is_new = all(each.endpoint != held.facts.endpoint for each in order.step.sent) or held.facts.order
    is_a_retry |= held.facts.cause is not Cause.PAGE and held.id != order.maker.id
    is_a_retry |= held.facts.is_an_order and order.step.shows_an_error
    order = replace(order, step=order.step.sending(replace(held.as_sent(turn.now), is_a_retry=is_a_retry)))
    if order.stage is Stage.CONFIRMED:
        turn.move(order, order.stage)
    else:
        watching.watch(turn, order, is_news=bool(is_new) or order.stage is not Stage.WATCHING)


def stop(turn: Turn, order: OrderAttempt, held: Held, reason: FailureReason, cause: Detail | None) -> None:
    """Keep back a request of the press. If nothing else may have ordered, the approval is good again at once,
    and the owner is asked for a total that has risen.
    """
    step = order.step.sending(held.as_sent(turn.now, Said.NEVER_LEFT))
    order = replace(order, step=step, stopped=reason)
    if order.stage is not Stage.CONFIRMED and step.outcome in PLACED_NOTHING:
        receipts.conclude(turn, order, quietly=True)
    else:
        turn.move(order, order.stage)
    is_free = turn.state.subjects[order.id].stage is Stage.FREED
    if is_free and turn.settings.limits is None and reason is FailureReason.TOTAL_CHANGED:
        holding.queue(turn, replace(held, purchase=None, order=None, page=None, begins_an_order=True))
    else:
        notices.fail(turn, held, reason, cause)


def _stepped(turn: Turn, order: OrderAttempt, held: Held, earlier: tuple[Step, ...]) -> OrderAttempt:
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
        before_going_back=None,
        pressed_at=turn.now,
        passed=(*order.passed, controls | {press.key} if press else controls),
        figures=order.figures | (page.figures if page else frozenset()),
        pressed_an_order_button=order.pressed_an_order_button or press is None or press.orders,
        page_presses=0,
    )


def _deliver(turn: Turn, order: OrderAttempt, held: Held) -> None:
    turn.move(held, Stage.DONE, LetGo(order.id, held.id))
    watching.watch(turn, order)
