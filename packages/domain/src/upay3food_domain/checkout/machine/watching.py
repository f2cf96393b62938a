"""An order that is under way: hear the shop, look at the tab, and write the receipt."""

from dataclasses import replace

from upay3food_domain.checkout.machine import receipts
from upay3food_domain.checkout.machine.effects import Look, OfferPix, Record
from upay3food_domain.checkout.machine.inputs import NOBODY, Input, Looked, NotDelivered, ShopSaid
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.step import Outcome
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


def shop_said(turn: Turn, order: OrderAttempt, said: ShopSaid) -> None:
    known = next((each for each in order.step.sent if each.id == said.request), None)
    is_a_repeat = known is not None and sum(each.endpoint == known.endpoint for each in order.step.sent) > 1
    step = order.step.answered(said.request, said.response, turn.now, abandoned=said.abandoned)
    order = replace(order, step=step)
    if order.stage in (Stage.WATCHING, Stage.OPEN):
        watch(turn, order, is_news=not is_a_repeat or said.response.said is not Said.UNCLEAR)
    else:
        turn.move(order, order.stage)


def not_delivered(turn: Turn, order: OrderAttempt, event: NotDelivered) -> None:
    if event.press == order.step.pressed_by and not order.page_presses:
        receipts.conclude(turn, replace(order, step=replace(order.step, was_delivered=False)))


def give_up(turn: Turn, order: OrderAttempt, _: Input) -> None:
    """That a known platform's order endpoint has not been called yet proves nothing."""
    conclude(turn, replace(order, step=replace(order.step, platform_is_known=False)))


def look(turn: Turn, order: OrderAttempt, _: Input) -> None:
    if turn.now - order.renewed_at >= RENEW_SECONDS:
        turn.do(Record(NOBODY, order_ref(order.purchase.id), Renew(order.maker.id)))
        order = replace(order, renewed_at=turn.now)
    turn.move(order, Stage.WATCHING, Look(order.id, order.step.pressed_by, order.step.origin), wake_at=None)


def looked(turn: Turn, order: OrderAttempt, event: Input) -> None:
    if isinstance(event, Looked) and event.page and event.press == order.step.pressed_by:
        known = order.step.platform_is_known or event.platform_is_known
        order = seeing(
            replace(order, step=replace(order.step, platform_is_known=known)), event.page, turn.now
        )
    if turn.now - order.active_at >= _quiet_needed(turn, order):
        conclude(turn, order)
    else:
        turn.move(order, Stage.WATCHING, wake_at=turn.now + LOOK_SECONDS)


def seeing(order: OrderAttempt, page: PageAfterOrder, now: float) -> OrderAttempt:
    step = order.step.seeing(page)
    is_news = (step.page.confirms, step.shows_an_error) != (
        order.step.page.confirms,
        order.step.shows_an_error,
    )
    return replace(order, step=step, active_at=now if is_news else order.active_at)


def conclude(turn: Turn, order: OrderAttempt) -> None:
    page = order.step.page
    is_its_code = (
        page.pix_code and page.confirms and page.origin in {s.origin for s in (*order.earlier, order.step)}
    )
    receipts.conclude(turn, replace(order, pix_offered=order.pix_offered or bool(is_its_code)))
    if page.pix_code and is_its_code and not order.pix_offered:
        turn.do(OfferPix(NOBODY, order.purchase.id, page.pix_code))


def _quiet_needed(turn: Turn, order: OrderAttempt) -> float:
    step = order.step
    if step.page.confirms:
        number = step.page.number or (step.last_response and step.last_response.number)
        return 0 if number and step.page.total else _CONFIRMED_SECONDS
    if step.is_waiting or any(_may_join(held, order) for held in turn.state.unsettled):
        return max(turn.settings.timeout, _ANSWER_SECONDS)
    if any(request.failed for request in step.sent):
        return QUIET_SECONDS[Outcome.ACCEPTED]
    # A mark that was there before the press may not be what stops the page, so it is given longer.
    is_weak = step.outcome is Outcome.REJECTED and step.still_marks_a_field and not step.shows_an_error
    return QUIET_SECONDS[Outcome.IN_DOUBT if is_weak else step.outcome]


def _may_join(held: Held, order: OrderAttempt) -> bool:
    """Whether it is on its way to being one of the order's presses or requests."""
    is_in_its_tab = held.facts.visit == order.maker.facts.visit and held.facts.press is None
    is_coming = is_in_its_tab and (held.facts.is_card or held.stage is Stage.READING)
    return is_coming or held.stage is Stage.EXAMINING or held.order == order.id


def watch(turn: Turn, order: OrderAttempt, *, is_news: bool = True) -> None:
    wake_at = order.wake_at if order.stage is Stage.WATCHING else turn.now + LOOK_SECONDS
    turn.move(order, Stage.WATCHING, wake_at=wake_at, active_at=turn.now if is_news else order.active_at)
