"""A page that sends a write again: stop it if the first may have ordered, and else approve it once more."""

from typing import NamedTuple

from upay3food_domain.checkout.examining import Facts
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import OrderAttempt, State
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.step import SentRequest, Step
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.order_rules import is_order, was_sent
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.web.requests import Cause

_MAY_GO_AGAIN = (Said.REJECTED, Said.NEVER_LEFT, Said.CALL_AGAIN)
_WENT_WELL = (Said.ACCEPTED, Said.UNCLEAR)


class Resend(NamedTuple):
    reason: FailureReason
    purchase: Purchase | None


def as_a_resend(state: State, facts: Facts, joined: OrderAttempt | None) -> Resend | None:
    """Whether a request repeats one that may have ordered. A new approval's press is judged on its own."""
    for order in [joined] if joined else state.all(OrderAttempt):
        is_its_tab = order.maker.facts.visit == facts.visit and not facts.follows_a_free_press
        if order.stopped and is_its_tab and (facts.writes or facts.is_an_order) and facts.cause is Cause.PAGE:
            return Resend(order.stopped, order.purchase)
        for earlier in order.sent if order.stage is not Stage.FREED else ():
            if reason := _bar(earlier, facts, is_joined=joined is not None):
                return Resend(reason, order.purchase)
    if joined and any(_repeats(step, facts) for step in joined.earlier if step.orders):
        return Resend(FailureReason.UNKNOWN, joined.purchase)
    if joined is None and facts.is_navigation:
        for ref, entry in state.ledger.entries.items():
            if is_order(ref) and was_sent(entry, facts.key_hash):
                return Resend(FailureReason.ALREADY_ORDERED, state.purchases.get(ref.partition(":")[2]))
    return None


def awaits_the_same_endpoint(order: OrderAttempt, facts: Facts) -> bool:
    """A page that has tired of waiting sends its order again. The first one's answer decides."""
    return any(each.response is None and _is_alike(each, facts) for each in order.step.sent)


def is_a_retry(state: State, facts: Facts) -> bool:
    """Whether the page tries again by itself what did not go well after one of its tab's presses."""
    orders = (order for order in state.all(OrderAttempt) if order.maker.facts.visit == facts.visit)
    return any(is_a_retry_of(order, facts) for order in orders)


def is_a_retry_of(order: OrderAttempt, facts: Facts) -> bool:
    # A page may have missed even a good answer to its card, or to a request that took long.
    return any(
        each.key_hash == facts.key_hash
        or (each.endpoint == facts.endpoint and not facts.follows_a_free_press)
        for each in (*order.sent, *order.turned_down)
        if each.writes and (each.said not in _WENT_WELL or each.is_card or each.was_overdue)
    )


def _repeats(step: Step, facts: Facts) -> bool:
    """Whether a later press sends again what this step's order button did."""
    return any(
        each.key_hash == facts.key_hash or (each.abandoned and each.endpoint == facts.endpoint)
        for each in step.possible_orders
        if each.said is not Said.CALL_AGAIN and not each.is_card and not (facts.order and facts.order.is_poll)
    )


def _is_alike(earlier: SentRequest, facts: Facts) -> bool:
    """A card's request at a platform's order endpoint is the whole order, so any other would be a second."""
    return earlier.endpoint == facts.endpoint or (earlier.is_card and earlier.is_order and facts.is_an_order)


def _bar(earlier: SentRequest, facts: Facts, *, is_joined: bool) -> FailureReason | None:
    is_identical, is_alike = earlier.key_hash == facts.key_hash, _is_alike(earlier, facts)
    if earlier.said in _MAY_GO_AGAIN or (earlier.is_card and is_identical):
        return None
    # Every step of some shops posts its form to one address.
    is_another_form = facts.is_navigation and facts.cause is Cause.PAGE and not is_identical
    is_the_same_write = earlier.writes and is_alike and not is_another_form
    if earlier.said is None:
        return FailureReason.UNKNOWN if is_the_same_write and not is_joined else None
    if earlier.said is Said.IN_DOUBT and is_the_same_write:
        return None if earlier.abandoned and is_joined else FailureReason.UNKNOWN
    is_a_reload = earlier.is_navigation and earlier.writes and facts.cause is not Cause.PAGE
    has_gone = (
        (is_joined and earlier.is_order and facts.is_an_order and is_alike)
        or (is_a_reload and (is_identical or (is_joined and is_alike)))
        or (is_identical and earlier.writes and earlier.said is Said.ACCEPTED)
        or (is_the_same_write and earlier.was_overdue and facts.cause is Cause.PAGE)
    )
    is_a_poll = facts.order is not None and facts.order.is_poll
    return FailureReason.ALREADY_ORDERED if has_gone and not is_a_poll else None
