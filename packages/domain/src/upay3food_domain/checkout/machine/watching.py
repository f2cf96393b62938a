"""An order that is under way: deliver its presses, hear the shop, look at the tab, and write the receipt."""

from dataclasses import replace

from upay3food_domain.checkout.machine import holding, notices, receipts, resends
from upay3food_domain.checkout.machine.effects import LetGo, Look, OfferPix, Record
from upay3food_domain.checkout.machine.inputs import NOBODY, Input, Looked, NotDelivered, ShopSaid
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.step import PLACED_NOTHING, Outcome, Step
from upay3food_domain.failure_reason import FailureReason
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
_REMEMBERED = 20


def begin(turn: Turn, held: Held) -> OrderAttempt:
    """Its order is booked. A press or a request now goes, but a card has its own claim to make."""
    assert held.purchase
    if (last := turn.state.order_in(held.facts.visit)) and last.stage is Stage.WATCHING:
        # What the tab shows from now on is the new order's.
        conclude(turn, last)
    for old in turn.state.all(OrderAttempt)[:-_REMEMBERED]:
        if old.stage is not Stage.WATCHING:
            turn.move(old, Stage.DONE)
    order = OrderAttempt(id=f"{held.id} order", maker=held, purchase=held.purchase, step=Step(origin=""))
    order = _stepped(turn, replace(order, renewed_at=turn.now), held, earlier=())
    if held.facts.is_card:
        _watch(turn, order)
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
    order = replace(order, step=order.step.sending(replace(held.as_sent(turn.now), is_a_retry=is_a_retry)))
    if order.stage is Stage.CONFIRMED:
        turn.move(order, order.stage)
    else:
        _watch(turn, order, is_news=bool(is_new) or order.stage is not Stage.WATCHING)


def stop(turn: Turn, order: OrderAttempt, held: Held, reason: FailureReason, cause: str | None) -> None:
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


def shop_said(turn: Turn, order: OrderAttempt, said: ShopSaid) -> None:
    known = next((each for each in order.step.sent if each.id == said.request), None)
    is_a_repeat = known is not None and sum(each.endpoint == known.endpoint for each in order.step.sent) > 1
    step = order.step.answered(said.request, said.response, turn.now, abandoned=said.abandoned)
    order = replace(order, step=step)
    if order.stage in (Stage.WATCHING, Stage.OPEN):
        _watch(turn, order, is_news=not is_a_repeat or said.response.said is not Said.UNCLEAR)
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


def _stepped(turn: Turn, order: OrderAttempt, held: Held, earlier: tuple[Step, ...]) -> OrderAttempt:
    page, press = held.page, held.facts.press
    controls = page.survey.controls if page else frozenset()
    return replace(
        order,
        step=Step(
            pressed_by=held.id,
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
    _watch(turn, order)


def _watch(turn: Turn, order: OrderAttempt, *, is_news: bool = True) -> None:
    wake_at = order.wake_at if order.stage is Stage.WATCHING else turn.now + LOOK_SECONDS
    turn.move(order, Stage.WATCHING, wake_at=wake_at, active_at=turn.now if is_news else order.active_at)
