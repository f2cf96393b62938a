"""Watches the shop's responses and the tab after a press, until the outcome can be reported."""

from dataclasses import replace

from upay3food_domain.checkout.machine import receipts
from upay3food_domain.checkout.machine.effects import CheckTab, OfferPix, Record
from upay3food_domain.checkout.machine.inputs import NOBODY, Input, NotDelivered, ShopAnswered, TabChecked
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.order_step import Outcome
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.ledger.changes import RENEW_SECONDS, Renew
from upay3food_domain.ledger.order_rules import order_ref

LOOK_SECONDS = 0.3
# How long a page must have sent nothing new before each outcome is reported. A later sign still counts.
QUIET_SECONDS = {
    Outcome.ACCEPTED: 3.0,
    Outcome.UNCLEAR: 8.0,
    Outcome.IN_DOUBT: 8.0,
    Outcome.REJECTED: 1.0,
    Outcome.NOT_SENT: 2.0,
}
_CONFIRMED_SECONDS = 1.0
_ANSWER_SECONDS = 55.0


def shop_answered(turn: Turn, order: OrderAttempt, answer: ShopAnswered) -> None:
    known = next((each for each in order.step.sent if each.id == answer.request), None)
    is_a_repeat = known is not None and sum(each.endpoint == known.endpoint for each in order.step.sent) > 1
    step = order.step.with_response(answer.request, answer.response, turn.now, abandoned=answer.abandoned)
    order = replace(order, step=step)
    if order.stage in (Stage.WATCHING, Stage.OPEN):
        watch(
            turn, order, is_new_activity=not is_a_repeat or answer.response.kind is not ResponseKind.UNCLEAR
        )
    else:
        turn.move(order, order.stage)


def not_delivered(turn: Turn, order: OrderAttempt, event: NotDelivered) -> None:
    if event.press == order.step.pressed_by and not order.script_presses:
        receipts.conclude(turn, replace(order, step=replace(order.step, was_delivered=False)))


def give_up(turn: Turn, order: OrderAttempt, _: Input) -> None:
    """Report the outcome now.

    It is too early to conclude anything from an order endpoint that was not called.
    """
    conclude(turn, replace(order, step=replace(order.step, platform_is_known=False)))


def check_tab(turn: Turn, order: OrderAttempt, _: Input) -> None:
    if turn.now - order.renewed_at >= RENEW_SECONDS:
        turn.do(Record(NOBODY, order_ref(order.purchase.id), Renew(order.started_by.id)))
        order = replace(order, renewed_at=turn.now)
    turn.move(
        order, Stage.WATCHING, CheckTab(order.id, order.step.pressed_by, order.step.origin), wake_at=None
    )


def tab_checked(turn: Turn, order: OrderAttempt, event: Input) -> None:
    if isinstance(event, TabChecked) and event.page and event.press == order.step.pressed_by:
        known = order.step.platform_is_known or event.platform_is_known
        order = with_page(
            replace(order, step=replace(order.step, platform_is_known=known)), event.page, turn.now
        )
    if turn.now - order.active_at >= _quiet_needed(turn, order):
        conclude(turn, order)
    else:
        turn.move(order, Stage.WATCHING, wake_at=turn.now + LOOK_SECONDS)


def with_page(order: OrderAttempt, page: PageAfterOrder, now: float) -> OrderAttempt:
    step = order.step.with_page(page)
    is_new_activity = (step.page.confirms, step.shows_an_error) != (
        order.step.page.confirms,
        order.step.shows_an_error,
    )
    return replace(order, step=step, active_at=now if is_new_activity else order.active_at)


def conclude(turn: Turn, order: OrderAttempt) -> None:
    page = order.step.page
    is_its_code = (
        page.pix_code and page.confirms and page.origin in {s.origin for s in (*order.earlier, order.step)}
    )
    receipts.conclude(turn, replace(order, pix_offered=order.pix_offered or bool(is_its_code)))
    if page.pix_code and is_its_code and not order.pix_offered:
        turn.do(OfferPix(NOBODY, order.purchase.id, page.pix_code))


def _quiet_needed(turn: Turn, order: OrderAttempt) -> float:
    """How long the page must have done nothing new before the outcome is reported."""
    step = order.step
    if step.page.confirms:
        number = step.page.number or (step.last_response and step.last_response.number)
        return 0 if number and step.page.total else _CONFIRMED_SECONDS
    if step.is_waiting or any(_may_belong_to(held, order) for held in turn.state.unsettled):
        return max(turn.settings.timeout, _ANSWER_SECONDS)
    if any(request.failed for request in step.sent):
        return QUIET_SECONDS[Outcome.ACCEPTED]
    # A field that was marked invalid before the press may not be what stops the page, so wait longer.
    is_weak = step.outcome is Outcome.REJECTED and step.still_marks_a_field and not step.shows_an_error
    return QUIET_SECONDS[Outcome.IN_DOUBT if is_weak else step.outcome]


def _may_belong_to(held: Held, order: OrderAttempt) -> bool:
    """Whether a held press or request may yet turn out to be a part of this order."""
    is_in_its_tab = held.facts.visit == order.started_by.facts.visit and held.facts.press is None
    is_coming = is_in_its_tab and (held.facts.is_card or held.stage is Stage.READING)
    return is_coming or held.stage is Stage.EXAMINING or held.order == order.id


def watch(turn: Turn, order: OrderAttempt, *, is_new_activity: bool = True) -> None:
    """Keep watching the order. New activity restarts the quiet time."""
    wake_at = order.wake_at if order.stage is Stage.WATCHING else turn.now + LOOK_SECONDS
    turn.move(
        order, Stage.WATCHING, wake_at=wake_at, active_at=turn.now if is_new_activity else order.active_at
    )
