"""What one approval allows: one pass forward through one checkout."""

from collections.abc import Callable
from dataclasses import replace

from upay3food_domain.checkout.browser import Press
from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Notice, OrderAttempt, State
from upay3food_domain.checkout.order_step import PLACED_NOTHING, Step
from upay3food_domain.checkout.page_text import normalised_amounts
from upay3food_domain.checkout.shop_response import ResponseKind
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.order_rules import is_order, was_sent
from upay3food_domain.message import Message
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.receipt import is_within
from upay3food_domain.purchases.terms import Terms
from upay3food_domain.web.requests import BrowserRequest, Cause

_UNDER_WAY = (Stage.WATCHING, Stage.OPEN)
_MAX_SCRIPT_PRESSES = 2


def needs_examining(state: State, request: BrowserRequest, key_hash: Callable[[BrowserRequest], str]) -> bool:
    """Whether a request that could place an order must be held and examined. If not, it is sent at once."""
    if request.cause is not Cause.PAGE or (request.writes and request.visit in state.dry_run_visits):
        return True
    order = state.order_in(request.visit)
    if order and (order.stage is Stage.WATCHING or (request.writes and not request.follows_a_free_press)):
        return True
    if request.writes and any(each.sent or each.failed_requests for each in state.all(OrderAttempt)):
        return True
    orders = [entry for ref, entry in state.ledger.entries.items() if is_order(ref)]
    return request.is_navigation and any(was_sent(entry, key_hash(request)) for entry in orders)


def is_later_step(order: OrderAttempt, facts: Facts) -> bool:
    """Whether a press is a later step of this order: its control has appeared since the last press."""
    press, step = facts.press, order.step
    if press is None or order.stage not in _UNDER_WAY or order.stopped or any(e.failed for e in step.sent):
        return False
    if order.stage is Stage.OPEN and step.is_waiting:
        return False
    if press.by_the_page and not any(
        each.is_order or each.response_kind is ResponseKind.ACCEPTED for each in step.sent
    ):
        # A card form presses its own button again once it has a token.
        return order.script_presses < _MAX_SCRIPT_PRESSES
    if (ordering := _ordering_step(order)) and not _may_follow_an_order(
        order, ordering, press, facts.page_origin
    ):
        return False
    if press.orders and not press.commits and order.stage is Stage.OPEN and _has_done_nothing(order):
        return True
    # If a step's controls were not seen, only those of another site are known to be new.
    if press.commits or (frozenset() in order.seen_controls and facts.page_origin == step.origin):
        return False
    # A single-page shop renames "Continue" to "Place order", a later step, but also "Place order" to "Sent",
    # which is none.
    is_renamed = press.was_on_screen and (order.pressed_an_order_button or not press.orders)
    return not is_renamed and not any(press.key in controls for controls in order.seen_controls)


def must_wait(state: State, order: OrderAttempt | None, *, is_later_step: bool) -> bool:
    """Whether a press or a request must wait for the outcome of an earlier one."""
    is_booking = any(each.stage in (Stage.ASKING, Stage.BOOKING) for each in state.subjects.values())
    if is_booking or any(notice.frees_an_approval for notice in state.all(Notice)):
        return True
    return (
        order is not None and order.stage is Stage.WATCHING and (order.step.is_waiting or not is_later_step)
    )


def still_matches(order: OrderAttempt, press: Press, page: CheckoutPage, limits: Approval | None) -> bool:
    """Whether a later step shows what was approved, or at least nothing that differs from it."""
    question, approved = page.question, _approved(order)
    if page.reading is None or page.confirms:
        return False
    if question.merchant != order.started_by.facts.page_origin:
        # A payment page has its own names for the items and the ways to pay.
        is_same_total = question.total is not None and question.total == approved.question.total
        recurs = any(approved.question.terms.changes_to(Terms(recurring=question.terms.recurring)))
        return (is_same_total or page.amounts_shown <= order.amounts_shown) and not recurs
    if not limits and not page.survey.quantities <= _quantities_approved(order):
        return False
    if _ordering_step(order) and not (press.in_a_dialog or press.follows_a_card or press.by_the_page):
        # A review step shows the total. A page without it may be an error, or an offer after the order.
        shows_it = (
            question.total is not None and normalised_amounts([str(question.total)]) <= page.amounts_shown
        )
        return shows_it and (_is_covered(order, page, limits) or completes_the_form(order, page))
    if _is_covered(order, page, limits) or completes_the_form(order, page):
        return True
    lists_other_items = bool(question.quote and question.quote.items and question.total)
    lists_other_items = lists_other_items and not approved.question.has_items_of(question)
    has_changed = lists_other_items or any(approved.question.changes_to(question))
    is_other_total = (
        None not in (question.total, approved.question.total) and question.total != approved.total
    )
    return page.amounts_shown <= order.amounts_shown and not (has_changed or is_other_total)


def completes_the_form(order: OrderAttempt, page: CheckoutPage) -> bool:
    """Whether the last press placed nothing, and all that has changed is that empty fields were filled."""
    last = order if order.stage is Stage.NOT_PLACED else order.before_undo
    if last is None or last.step.outcome not in PLACED_NOTHING or order.started_by.page is None:
        return False
    # What was filled for an earlier try is no longer empty.
    approved = _approved(order)
    terms = order.started_by.page.question.terms.completed_by(order.purchase.question.terms)
    approved = replace(approved, question=replace(approved.question, terms=terms))
    return approved.covers(replace(page.question, terms=page.question.terms.before_completing(terms)))


def is_part_of(order: OrderAttempt, facts: Facts) -> bool:
    """Whether the page sends this request because of the order's press."""
    if order.stage not in _UNDER_WAY or facts.cause is Cause.AGENT:
        return False
    if not (facts.writes or facts.order):
        return order.stage is Stage.WATCHING and not (order.step.sent or facts.follows_a_free_press)
    is_the_orders = facts.order is not None or facts.cause is Cause.UNPRESSED_FORM
    return order.stage is Stage.WATCHING or is_the_orders or not facts.follows_a_free_press


def takes_the_card(order: OrderAttempt, facts: Facts) -> bool:
    """Whether a card request belongs to this order. Some shops take the order first and the card after it."""
    is_on_a_payment_page = (
        order.stage is Stage.OPEN and facts.page_origin != order.started_by.facts.page_origin
    )
    return order.stage is Stage.WATCHING or is_on_a_payment_page or not facts.follows_a_free_press


def may_change_the_price(order: OrderAttempt, facts: Facts) -> bool:
    """Whether to read the page again before this request is sent.

    Once the shop has the order there is no need, since the page then shows an empty cart or a receipt.
    """
    is_taken = order.stage is Stage.CONFIRMED or any(
        each.response_kind is ResponseKind.ACCEPTED for each in order.sent
    )
    return facts.is_card or facts.is_an_order or (facts.writes and not is_taken and not facts.order)


def objection_to(
    order: OrderAttempt, facts: Facts, page: CheckoutPage | None, limits: Approval | None
) -> tuple[FailureReason, Message | None] | None:
    """Why a request of a delivered press must be stopped, or None.

    The summary may have gone since the press, but any total or items on the page or in the request must be
    the approved ones.
    """
    approved, shown = _approved(order), page.shown_total if page else None
    total = (page.question.total if page else None) or approved.question.total
    if other := facts.order and total and facts.order.other_amount(total):
        return FailureReason.TOTAL_CHANGED, Message("cause.request_amount", amount=other)
    if page is None or shown is None or not shown.cents or _is_covered(order, page, limits):
        return None
    is_allowed = limits.allows_total(shown) if limits else approved.total and is_within(shown, approved.total)
    if not is_allowed:
        return FailureReason.TOTAL_CHANGED if page.question.total else FailureReason.QUOTE_INVALID, None
    is_at_the_shop = page.question.merchant == order.started_by.facts.page_origin
    lists_items = page.question.total and page.question.quote and page.question.quote.items
    if not limits and is_at_the_shop and lists_items and not approved.question.has_items_of(page.question):
        return FailureReason.TOTAL_CHANGED, Message("cause.other_items")
    return None


def _ordering_step(order: OrderAttempt) -> Step | None:
    """The last step whose order button has sent what may be the order."""
    return next((step for step in reversed(order.steps) if step.orders and step.possible_orders), None)


def _may_follow_an_order(order: OrderAttempt, ordering: Step, press: Press, origin: str | None) -> bool:
    """Whether a press can be a later step although an order button has already sent something.

    Being new is not enough, as the control may be "Try again" or an offer. It must be in a dialog, on another
    page, or submit a card.
    """
    awaits_its_card = press.follows_a_card and not any(each.is_card for each in order.sent)
    if origin != ordering.origin or awaits_its_card:
        return True
    if any(each.response_kind is ResponseKind.ACCEPTED for each in order.sent):
        return False
    is_another_page = any(each.is_navigation for each in ordering.sent) and press.caption != ordering.caption
    return press.in_a_dialog or is_another_page


def _has_done_nothing(order: OrderAttempt) -> bool:
    """Whether only side controls were pressed, so that the order button is still to come."""
    return not any(step.orders or step.used_a_socket or step.possible_orders for step in order.steps)


def _quantities_approved(order: OrderAttempt) -> set[int]:
    """The values that a later step's quantity field may have. It can change while the total does not."""
    quote, first = order.purchase.question.quote, order.started_by.page
    listed = (item.quantity for item in (quote.items if quote else ()))
    return {0, 1, *listed, *(first.survey.quantities if first else ())}


def _is_covered(order: OrderAttempt, page: CheckoutPage, limits: Approval | None) -> bool:
    return limits.objection_to(page.question) is None if limits else order.purchase.covers(page.question)


def _approved(order: OrderAttempt) -> Purchase:
    """The purchase as its first press showed it, which may be for less than the owner allowed."""
    first = order.started_by.page
    return (
        replace(order.purchase, question=first.question) if first and first.question.total else order.purchase
    )
