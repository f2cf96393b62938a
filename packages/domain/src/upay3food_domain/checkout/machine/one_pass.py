"""What one approval allows: one pass forward through one checkout."""

from collections.abc import Callable
from dataclasses import replace

from upay3food_domain.checkout.browser import Press
from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.examining import Facts
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Notice, OrderAttempt, State
from upay3food_domain.checkout.page_text import figures_of
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.step import PLACED_NOTHING, Step
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.order_rules import is_order, was_sent
from upay3food_domain.message import Message
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.receipt import is_within
from upay3food_domain.purchases.terms import Terms
from upay3food_domain.web.requests import BrowserRequest, Cause

_UNDER_WAY = (Stage.WATCHING, Stage.OPEN)
_MOST_PAGE_PRESSES = 2


def concerns(state: State, request: BrowserRequest, key_hash: Callable[[BrowserRequest], str]) -> bool:
    """Whether a request that could order must be examined. Any other goes at once."""
    if request.cause is not Cause.PAGE or (request.writes and request.visit in state.rehearsing):
        return True
    order = state.order_in(request.visit)
    if order and (order.stage is Stage.WATCHING or (request.writes and not request.follows_a_free_press)):
        return True
    if request.writes and any(each.sent or each.turned_down for each in state.all(OrderAttempt)):
        return True
    orders = [entry for ref, entry in state.ledger.entries.items() if is_order(ref)]
    return request.is_navigation and any(was_sent(entry, key_hash(request)) for entry in orders)


def lies_ahead(order: OrderAttempt, facts: Facts) -> bool:
    """Whether a press is a later step of this order: its control has appeared since the last one."""
    press, step = facts.press, order.step
    if press is None or order.stage not in _UNDER_WAY or order.stopped or any(e.failed for e in step.sent):
        return False
    if order.stage is Stage.OPEN and step.is_waiting:
        return False
    if press.by_the_page and not any(each.is_order or each.said is Said.ACCEPTED for each in step.sent):
        # A card form presses its own button again once it has a token.
        return order.page_presses < _MOST_PAGE_PRESSES
    if (placing := _placing_step(order)) and not _may_follow_an_order(
        order, placing, press, facts.page_origin
    ):
        return False
    if press.orders and not press.commits and order.stage is Stage.OPEN and _has_done_nothing(order):
        return True
    # Where the controls of a step were not seen, only another site's are known to be new.
    if press.commits or (frozenset() in order.passed and facts.page_origin == step.origin):
        return False
    # A single-page shop turns its "Continue" into "Place order". It also turns "Place order" into "Sent".
    is_renamed = press.was_on_screen and (order.pressed_an_order_button or not press.orders)
    return not is_renamed and not any(press.key in controls for controls in order.passed)


def must_wait(state: State, order: OrderAttempt | None, *, lies_ahead: bool) -> bool:
    """Whether the outcome of an earlier press, still to come, decides what this one may do."""
    is_booking = any(each.stage in (Stage.ASKING, Stage.BOOKING) for each in state.subjects.values())
    if is_booking or any(notice.frees_an_approval for notice in state.all(Notice)):
        return True
    return order is not None and order.stage is Stage.WATCHING and (order.step.is_waiting or not lies_ahead)


def still_matches(order: OrderAttempt, press: Press, page: CheckoutPage, limits: Approval | None) -> bool:
    """Whether a later step shows what was approved, or at least nothing else."""
    question, approved = page.question, _approved(order)
    if page.reading is None or page.confirms:
        return False
    if question.merchant != order.maker.facts.page_origin:
        # A payment page has its own names for the items and the ways to pay.
        is_same_total = question.total is not None and question.total == approved.question.total
        recurs = any(approved.question.terms.changes_to(Terms(recurring=question.terms.recurring)))
        return (is_same_total or page.figures <= order.figures) and not recurs
    if not limits and not page.survey.quantities <= _quantities_approved(order):
        return False
    if _placing_step(order) and not (press.in_a_dialog or press.follows_a_card or press.by_the_page):
        # A review shows the total itself. A page without it may be an error's, or an offer after the order.
        shows_it = question.total is not None and figures_of([str(question.total)]) <= page.figures
        return shows_it and (_is_covered(order, page, limits) or completes_the_form(order, page))
    if _is_covered(order, page, limits) or completes_the_form(order, page):
        return True
    lists_other_items = bool(question.quote and question.quote.items and question.total)
    lists_other_items = lists_other_items and not approved.question.has_items_of(question)
    has_changed = lists_other_items or any(approved.question.changes_to(question))
    is_other_total = (
        None not in (question.total, approved.question.total) and question.total != approved.total
    )
    return page.figures <= order.figures and not (has_changed or is_other_total)


def completes_the_form(order: OrderAttempt, page: CheckoutPage) -> bool:
    """Whether the last press placed nothing, and all that has changed is that empty fields were filled."""
    last = order if order.stage is Stage.FREED else order.before_going_back
    if last is None or last.step.outcome not in PLACED_NOTHING or order.maker.page is None:
        return False
    # What was filled for an earlier try is no longer empty.
    approved = _approved(order)
    terms = order.maker.page.question.terms.completed_by(order.purchase.question.terms)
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
    """Some shops take the order first and the card after it, on their own page or on a payment page."""
    is_on_a_payment_page = order.stage is Stage.OPEN and facts.page_origin != order.maker.facts.page_origin
    return order.stage is Stage.WATCHING or is_on_a_payment_page or not facts.follows_a_free_press


def may_change_the_price(order: OrderAttempt, facts: Facts) -> bool:
    """Once the shop has the order, its page is an empty cart's or a receipt's."""
    is_taken = order.stage is Stage.CONFIRMED or any(each.said is Said.ACCEPTED for each in order.sent)
    return facts.is_card or facts.is_an_order or (facts.writes and not is_taken and not facts.order)


def objection_to(
    order: OrderAttempt, facts: Facts, page: CheckoutPage | None, limits: Approval | None
) -> tuple[FailureReason, Message | None] | None:
    """The summary may have gone since the press, but nothing that is shown or carried may be unapproved."""
    approved, shown = _approved(order), page.shown_total if page else None
    total = (page.question.total if page else None) or approved.question.total
    if other := facts.order and total and facts.order.other_amount(total):
        return FailureReason.TOTAL_CHANGED, Message("cause.request_amount", amount=other)
    if page is None or shown is None or not shown.cents or _is_covered(order, page, limits):
        return None
    is_allowed = limits.allows_total(shown) if limits else approved.total and is_within(shown, approved.total)
    if not is_allowed:
        return FailureReason.TOTAL_CHANGED if page.question.total else FailureReason.QUOTE_INVALID, None
    is_at_the_shop = page.question.merchant == order.maker.facts.page_origin
    lists_items = page.question.total and page.question.quote and page.question.quote.items
    if not limits and is_at_the_shop and lists_items and not approved.question.has_items_of(page.question):
        return FailureReason.TOTAL_CHANGED, Message("cause.other_items")
    return None


def _placing_step(order: OrderAttempt) -> Step | None:
    """The last step whose order button has sent what may be the order."""
    return next((step for step in reversed(order.steps) if step.orders and step.possible_orders), None)


def _may_follow_an_order(order: OrderAttempt, placing: Step, press: Press, origin: str | None) -> bool:
    """A control that is merely new may be "Try again", or an offer. A later step shows that it is one."""
    awaits_its_card = press.follows_a_card and not any(each.is_card for each in order.sent)
    if origin != placing.origin or awaits_its_card:
        return True
    if any(each.said is Said.ACCEPTED for each in order.sent):
        return False
    is_another_page = any(each.is_navigation for each in placing.sent) and press.caption != placing.caption
    return press.in_a_dialog or is_another_page


def _has_done_nothing(order: OrderAttempt) -> bool:
    """Its presses were of side controls, so the order button beside them still lies ahead."""
    return not any(step.orders or step.used_a_socket or step.possible_orders for step in order.steps)


def _quantities_approved(order: OrderAttempt) -> set[int]:
    """A later step may ask how many, and leave the total as it was. None or one is never more."""
    quote, first = order.purchase.question.quote, order.maker.page
    listed = (item.quantity for item in (quote.items if quote else ()))
    return {0, 1, *listed, *(first.survey.quantities if first else ())}


def _is_covered(order: OrderAttempt, page: CheckoutPage, limits: Approval | None) -> bool:
    return limits.objection_to(page.question) is None if limits else order.purchase.covers(page.question)


def _approved(order: OrderAttempt) -> Purchase:
    """The purchase as its first press showed it, which may be for less than the owner allowed."""
    first = order.maker.page
    return (
        replace(order.purchase, question=first.question) if first and first.question.total else order.purchase
    )
