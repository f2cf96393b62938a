"""Decides what a held press or request needs next. It runs again after each effect or wait."""

from dataclasses import replace

from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.checkout.browser import Press
from upay3food_domain.checkout.checkout_page import Fallback
from upay3food_domain.checkout.events import DryRunResult, RelayRefused
from upay3food_domain.checkout.machine import (
    approving,
    card_call,
    delivering,
    holding,
    one_pass,
    resends,
)
from upay3food_domain.checkout.machine.effects import Examine, FulfilOrFail
from upay3food_domain.checkout.machine.inputs import Examined, Input, PageRead
from upay3food_domain.checkout.machine.notices import (
    advance,
    announce,
    event_fields,
    fail,
    mark_not_sent,
    release_unwatched,
)
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, Notice, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.sent import CardSent
from upay3food_domain.web.requests import Cause

_DRY_RUN_OF_AN_ORDER = DryRunResult(profile_id=None, needs_destination=False, would_fail=None)


def arrived(turn: Turn, _: None, event: Input) -> None:
    held = Held(id=event.subject, arrived_at=turn.now, deadline=turn.now + turn.settings.timeout)
    holding.work(turn, held, Stage.EXAMINING, Examine(held.id))


def examined(turn: Turn, held: Held, event: Examined) -> None:
    if event.facts is None:
        release_unwatched(turn, held)
    else:
        route(turn, replace(held, facts=event.facts))


def page_read(turn: Turn, held: Held, event: PageRead) -> None:
    route(turn, replace(held, page=event.page))


def route(turn: Turn, held: Held, _: Input | None = None) -> None:
    order = turn.state.order_in(held.facts.visit)
    if held.facts.is_card or held.facts.press:
        held = announce(turn, held)
    if turn.settings.dry_run:
        _route_in_a_dry_run(turn, held)
    elif held.facts.is_card:
        _route_a_card(turn, held, order)
    elif held.facts.press:
        _route_a_press(turn, held, held.facts.press, order)
    else:
        _route_a_request(turn, held, order)


def _route_a_press(turn: Turn, held: Held, press: Press, order: OrderAttempt | None) -> None:
    is_later_step = order is not None and one_pass.is_later_step(order, held.facts)
    if turn.state.is_paused:
        fail(turn, held, FailureReason.PAUSED)
    elif turn.refuses_orders:
        fail(turn, held, turn.reason_after_end)
    elif one_pass.must_wait(turn.state, order, is_later_step=is_later_step):
        holding.queue(turn, held)
    elif held.page is None:
        holding.read(
            turn, held, Fallback.LAST_PRESS if press.by_the_page and order else Fallback.SAME_AMOUNTS
        )
    elif order and is_later_step and one_pass.still_matches(order, press, held.page, turn.settings.limits):
        approving.book(turn, replace(held, purchase=order.purchase, order=order.id))
    else:
        approving.ask(turn, held, order, anew=is_later_step)


def _route_a_request(turn: Turn, held: Held, order: OrderAttempt | None) -> None:
    facts = held.facts
    may_order = facts.is_an_order or facts.cause is not Cause.PAGE or resends.is_a_retry(turn.state, facts)
    # A request that was held before the press is not a part of it, and would be a second order.
    is_older = order is not None and may_order and held.arrived_at < order.pressed_at
    joined = order if order and one_pass.is_part_of(order, facts) and not is_older else None
    if not held.begins_an_order and (resend := resends.forbidden_resend(turn.state, facts, joined)):
        fail(turn, replace(held, purchase=resend.purchase), resend.reason)
    elif joined:
        _join(turn, replace(held, purchase=joined.purchase), joined, may_order=may_order)
    elif not (may_order or held.begins_an_order):
        release_unwatched(turn, held)
    elif turn.state.is_paused:
        fail(turn, held, FailureReason.PAUSED)
    elif turn.refuses_orders:
        fail(turn, held, turn.reason_after_end)
    elif one_pass.must_wait(turn.state, order, is_later_step=False) and (
        facts.can_wait or held.begins_an_order
    ):
        holding.queue(turn, held)
    elif held.page is None:
        holding.read(turn, held, Fallback.LAST_PRESS)
    else:
        approving.ask(turn, held, order)


def _join(turn: Turn, held: Held, order: OrderAttempt, *, may_order: bool) -> None:
    """Send a request as a part of an order, once it has passed the checks."""
    if resends.awaits_the_same_endpoint(order, held.facts):
        turn.move(order, order.stage, step=order.step.with_repeat(held.facts.key_hash))
        holding.queue(turn, replace(held, purchase=None))
    elif may_order and order.reported and not held.is_approved:
        # Since the outcome was reported, the approval may have expired, or the owner may have ended it.
        approving.book(turn, replace(held, order=order.id))
    elif _passes_the_check(turn, held, order):
        delivering.release(turn, order, held)


def _route_a_card(turn: Turn, held: Held, order: OrderAttempt | None) -> None:
    facts, limits = held.facts, turn.settings.limits
    stands = order is not None and order.stage is not Stage.NOT_PLACED
    is_a_retry = resends.is_a_retry(turn.state, facts)
    joined = order if order and stands and (is_a_retry or one_pass.takes_the_card(order, facts)) else None
    # Once the page has its token, it goes on to the order with no further press.
    held = replace(held, begins_an_order=held.begins_an_order or (is_a_retry and not stands))
    repeated = card_call.purchase_of_repeat(turn.state, facts, joined)
    if facts.is_retired and limits is None:
        _refuse_a_removed_card(turn, held)
    elif turn.state.closed_to_cards or facts.is_retired or not turn.settings.holds_a_card:
        fail(turn, held, FailureReason.DETACHED)
    elif facts.objection or turn.state.is_paused:
        fail(turn, held, facts.objection or FailureReason.PAUSED)
    elif held.is_approved:
        card_call.claim(turn, held)
    elif repeated and (joined or not held.begins_an_order):
        card_call.claim(turn, replace(held, purchase=repeated, order=joined.id if joined else None))
    elif joined:
        held = replace(held, purchase=joined.purchase, order=joined.id)
        if facts.is_an_order and (resend := resends.forbidden_resend(turn.state, facts, joined)):
            fail(turn, held, resend.reason)
        elif _passes_the_check(turn, held, joined):
            card_call.claim(turn, held)
    elif (held.begins_an_order or facts.is_an_order) and one_pass.must_wait(
        turn.state, order, is_later_step=False
    ):
        holding.queue(turn, held)
    elif held.page is None and turn.settings.reads_pages and not approving.objection_to_origin(turn, held):
        is_checked_again = turn.settings.locks_orders and not facts.is_an_order
        holding.read(turn, held, Fallback.ANY_STEP if is_checked_again else Fallback.LAST_PRESS)
    else:
        approving.ask(turn, replace(held, order=None), order)


def _passes_the_check(turn: Turn, held: Held, order: OrderAttempt) -> bool:
    """Whether a request of a delivered press may go now. If not, it is failed, or its page is read first."""
    needs_the_page = one_pass.may_change_the_price(order, held.facts) and held.facts.page_origin
    if needs_the_page and held.page is None:
        holding.read(turn, held, Fallback.LAST_PRESS, in_full=False)
    elif objection := one_pass.objection_to(order, held.facts, held.page, turn.settings.limits):
        delivering.stop(turn, order, held, *objection)
    else:
        return True
    return False


def _route_in_a_dry_run(turn: Turn, held: Held) -> None:
    """Send no order and no card.

    A press is delivered only to reveal a typed card's request, which is failed.
    """
    facts, limits = held.facts, turn.settings.limits
    is_after_a_press = facts.visit in turn.state.dry_run_visits and not facts.follows_a_free_press
    if facts.press and facts.press.follows_a_card and held.page is not None:
        turn.state.dry_run_visits |= {facts.visit}
        release_unwatched(turn, held)
    elif not (
        facts.press or facts.is_card or facts.is_an_order or facts.cause is not Cause.PAGE or is_after_a_press
    ):
        release_unwatched(turn, held)
    elif held.page is None:
        holding.read(turn, held, Fallback.ANY_STEP if facts.is_card else Fallback.LAST_PRESS)
    else:
        stop = facts.objection or approving.objection_to_origin(turn, held)
        stop = stop or (limits.objection_to(held.page.question) if limits else None)
        dry_run_result = replace(facts.dry_run_result or _DRY_RUN_OF_AN_ORDER, would_fail=stop)
        fail(turn, replace(held, facts=replace(facts, dry_run_result=dry_run_result)), FailureReason.DRY_RUN)


def _refuse_a_removed_card(turn: Turn, held: Held) -> None:
    name = f"{held.id} refused"
    refused = RelayRefused(
        **event_fields(turn, held), reason=RefusalReason.CARD_REMOVED, card_sent=CardSent.NO
    )
    mark_not_sent(turn, held)
    advance(turn, Notice(id=name, work=(FulfilOrFail(name, (held.id,), why=refused),), events=(refused,)))
