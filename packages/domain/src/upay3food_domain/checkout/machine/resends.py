"""Handles a write that the page sends again: it is stopped if the first may have ordered."""

from typing import NamedTuple

from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import OrderAttempt, State
from upay3food_domain.checkout.order_step import SentRequest, Step
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.order_rules import is_order, was_sent
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.web.requests import Cause

_MAY_GO_AGAIN = (ResponseKind.REJECTED, ResponseKind.NEVER_LEFT, ResponseKind.CALL_AGAIN)
_WENT_WELL = (ResponseKind.ACCEPTED, ResponseKind.UNCLEAR)


class Resend(NamedTuple):
    """Why a repeated request is stopped, and the purchase of the first one."""

    reason: FailureReason
    purchase: Purchase | None


def forbidden_resend(state: State, facts: Facts, joined: OrderAttempt | None) -> Resend | None:
    """Why a request must not be sent, if it repeats one that may have ordered.

    `joined` is the order that the request belongs to. If there is one, only that order's requests are
    compared.
    """
    for order in [joined] if joined else state.all(OrderAttempt):
        is_its_tab = order.started_by.facts.visit == facts.visit and not facts.follows_a_free_press
        if order.stopped and is_its_tab and (facts.writes or facts.is_an_order) and facts.cause is Cause.PAGE:
            return Resend(order.stopped, order.purchase)
        for earlier in order.sent if order.stage is not Stage.NOT_PLACED else ():
            if reason := _reason_to_stop(earlier, facts, is_joined=joined is not None):
                return Resend(reason, order.purchase)
    if joined and any(_repeats(step, facts) for step in joined.earlier if step.orders):
        return Resend(FailureReason.UNKNOWN, joined.purchase)
    if joined is None and facts.is_navigation:
        for ref, entry in state.ledger.entries.items():
            if is_order(ref) and was_sent(entry, facts.key_hash):
                return Resend(FailureReason.ALREADY_ORDERED, state.purchases.get(ref.partition(":")[2]))
    return None


def awaits_the_same_endpoint(order: OrderAttempt, facts: Facts) -> bool:
    """Whether an earlier request to this endpoint is pending.

    Its response decides whether this one may go.
    """
    return any(each.response is None and _is_alike(each, facts) for each in order.step.sent)


def is_a_retry(state: State, facts: Facts) -> bool:
    """Whether the page is retrying, with no new press, a request of one of this tab's orders."""
    orders = (order for order in state.all(OrderAttempt) if order.started_by.facts.visit == facts.visit)
    return any(is_a_retry_of(order, facts) for order in orders)


def is_a_retry_of(order: OrderAttempt, facts: Facts) -> bool:
    # A page may have missed even a good answer to its card, or to a request that took long.
    return any(
        each.key_hash == facts.key_hash
        or (each.endpoint == facts.endpoint and not facts.follows_a_free_press)
        for each in (*order.sent, *order.failed_requests)
        if each.writes and (each.response_kind not in _WENT_WELL or each.is_card or each.was_overdue)
    )


def _repeats(step: Step, facts: Facts) -> bool:
    """Whether the request repeats one that this step's order button sent."""
    return any(
        each.key_hash == facts.key_hash or (each.abandoned and each.endpoint == facts.endpoint)
        for each in step.possible_orders
        if each.response_kind is not ResponseKind.CALL_AGAIN
        and not each.is_card
        and not (facts.order and facts.order.is_poll)
    )


def _is_alike(earlier: SentRequest, facts: Facts) -> bool:
    """Whether both go to one endpoint, or both are orders and the earlier one carried the card."""
    return earlier.endpoint == facts.endpoint or (earlier.is_card and earlier.is_order and facts.is_an_order)


def _reason_to_stop(earlier: SentRequest, facts: Facts, *, is_joined: bool) -> FailureReason | None:
    """Why the request must not follow `earlier`, or None if it may."""
    is_identical, is_alike = earlier.key_hash == facts.key_hash, _is_alike(earlier, facts)
    if earlier.response_kind in _MAY_GO_AGAIN or (earlier.is_card and is_identical):
        return None
    # Some shops post the form of every step to the same address.
    is_another_form = facts.is_navigation and facts.cause is Cause.PAGE and not is_identical
    is_the_same_write = earlier.writes and is_alike and not is_another_form
    if earlier.response_kind is None:
        return FailureReason.UNKNOWN if is_the_same_write and not is_joined else None
    if earlier.response_kind is ResponseKind.IN_DOUBT and is_the_same_write:
        return None if earlier.abandoned and is_joined else FailureReason.UNKNOWN
    is_a_reload = earlier.is_navigation and earlier.writes and facts.cause is not Cause.PAGE
    has_gone = (
        (is_joined and earlier.is_order and facts.is_an_order and is_alike)
        or (is_a_reload and (is_identical or (is_joined and is_alike)))
        or (is_identical and earlier.writes and earlier.response_kind is ResponseKind.ACCEPTED)
        or (is_the_same_write and earlier.was_overdue and facts.cause is Cause.PAGE)
    )
    is_a_poll = facts.order is not None and facts.order.is_poll
    return FailureReason.ALREADY_ORDERED if has_gone and not is_a_poll else None
