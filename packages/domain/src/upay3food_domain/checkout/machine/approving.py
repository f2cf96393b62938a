"""Gets a held press or request approved, and books its order in the ledger before anything is sent."""

from dataclasses import replace

from upay3food_domain.checkout.checkout_page import CheckoutPage, Fallback
from upay3food_domain.checkout.events import ApprovalNeeded
from upay3food_domain.checkout.machine import card_call, delivering, holding, notices, one_pass
from upay3food_domain.checkout.machine.effects import AskApprover, BookOrder, FindPurchase, Publish
from upay3food_domain.checkout.machine.inputs import ApproverAnswered, Failed, Input, LedgerAnswered
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held, OrderAttempt
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger import order_rules
from upay3food_domain.message import Message
from upay3food_domain.purchases.purchase import SPENT, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent

_POLL_SECONDS = 2.0
_RETRY_SECONDS = 0.5
_REMEMBERED = 100


def objection_to_origin(turn: Turn, held: Held) -> FailureReason | None:
    origin, limits = held.facts.page_origin, turn.settings.limits
    if origin is None or not origin.startswith(("https://", "http://")):
        return FailureReason.PAGE_ORIGIN
    return FailureReason.MERCHANT_MISMATCH if limits and not limits.allows_origin(origin) else None


def ask(turn: Turn, held: Held, order: OrderAttempt | None, *, anew: bool = False) -> None:
    """Check the held page, and ask the approver for its purchase.

    `order` is the tab's latest attempt. With `anew`, this is a later step of it that shows other terms, and
    it becomes a new question.
    """
    held, page, limits = notices.announce(turn, held), held.page, turn.settings.limits
    question = page.question if page else Question(held.facts.page_origin or "", None, Proof.NONE)
    is_after_an_order = (
        order is not None and order.stage is Stage.OPEN and held.facts.press is not None and not anew
    )
    if objection := objection_to_origin(turn, held):
        notices.fail(turn, held, objection)
    elif page and page.reading is None and (limits is None or limits.checks_total):
        notices.fail(turn, held, FailureReason.PAGE_UNREADABLE)
    elif page and page.survey.is_stale:
        notices.fail(turn, held, FailureReason.PAGE_STALE)
    elif held.has_asked and held.purchase:
        if held.purchase.covers(question):
            _proceed(turn, held)
        else:
            notices.fail(turn, held, FailureReason.TOTAL_CHANGED, Message("cause.changed_while_asked"))
    elif order and page and not (limits or held.purchase) and _only_fills_empty_fields(order, page):
        find = FindPurchase(held.id, order.purchase.id)
        holding.work(turn, replace(held, completes_a_form=True), Stage.ASKING, find)
    else:
        # A second press belongs to the same purchase, even if the page no longer shows a total.
        is_the_same = order is not None and is_after_an_order and question.total is None
        asked = order.purchase.question if order and is_the_same else question
        asked = replace(asked, follows=order.purchase.id if order and anew else "")
        holding.work(
            turn, held, Stage.ASKING, AskApprover(held.id, asked, page.reading if page else None, anew)
        )


def approver_answered(turn: Turn, held: Held, answer: ApproverAnswered) -> None:
    """Go ahead, wait or fail, according to the state of the purchase."""
    purchase, was_waiting = answer.purchase, held.stage is Stage.AWAITING_OWNER
    turn.state.purchases = dict([*turn.state.purchases.items(), (purchase.id, purchase)][-_REMEMBERED:])
    held, limits = replace(held, purchase=purchase), turn.settings.limits
    if held.completes_a_form:
        # If that approval is no longer good, the owner is asked for the page as it really is.
        held = replace(held, completes_a_form=False)
        if purchase.state in SPENT and purchase.order is CardSent.NO:
            _proceed(turn, held)
        else:
            ask(turn, held, None)
    elif purchase.state is PurchaseState.ASKED:
        if not was_waiting:
            turn.do(Publish(ApprovalNeeded.of(purchase, answer.approval_url)))
        wait(turn, held)
    elif purchase.state not in SPENT:
        notices.fail(turn, held, FailureReason.NOT_APPROVED)
    elif was_waiting:
        # The page may have changed while the owner was deciding, so it is read again.
        fallback = Fallback.SAME_AMOUNTS if held.facts.press else Fallback.LAST_PRESS
        fallback = Fallback.ANY_STEP if held.facts.is_card and not held.facts.is_an_order else fallback
        holding.read(
            turn,
            replace(held, has_asked=True, page=None, deadline=max(held.deadline, turn.now + _POLL_SECONDS)),
            fallback,
        )
    elif _has_had_its_order(turn, held):
        is_in_doubt = purchase.state is PurchaseState.UNKNOWN or _ledger_sent(turn, held) is CardSent.MAYBE
        notices.fail(turn, held, FailureReason.UNKNOWN if is_in_doubt else FailureReason.ALREADY_ORDERED)
    elif limits and held.page and (objection := limits.objection_to(held.page.question)):
        notices.fail(turn, held, objection)
    elif limits is None and held.page and not purchase.covers(held.page.question):
        notices.fail(turn, held, FailureReason.TOTAL_CHANGED)
    else:
        _proceed(turn, held)


def wait(turn: Turn, held: Held, _: Input | None = None) -> None:
    """Poll for the owner's answer until the deadline."""
    assert held.purchase
    if held.facts.can_wait and (left := held.deadline - turn.now) > 0:
        find = FindPurchase(held.id, held.purchase.id, min(left, _POLL_SECONDS))
        turn.move(held, Stage.AWAITING_OWNER, find, wake_at=held.deadline + _POLL_SECONDS)
    else:
        notices.fail(turn, held, FailureReason.NOT_APPROVED)


def relay_failed(turn: Turn, held: Held, error: Failed) -> None:
    """Try an unreachable relay again until the deadline, since it may be restarting."""
    if error.reason is FailureReason.RELAY_UNREACHABLE and held.deadline - turn.now > _RETRY_SECONDS:
        turn.move(held, Stage.AWAITING_OWNER, wake_at=turn.now + _RETRY_SECONDS)
    else:
        notices.fail(turn, held, error.reason, error.cause)


def book(turn: Turn, held: Held) -> None:
    """Claim the order in the ledger and at the approver. A later step only checks the first step's claim."""
    assert held.purchase
    order = turn.state.subjects.get(held.order or "")
    claim = notices.claim_for(turn, order.started_by if isinstance(order, OrderAttempt) else held)
    holding.work(
        turn, held, Stage.BOOKING, BookOrder(held.id, held.purchase.id, claim, again=order is not None)
    )


def booked(turn: Turn, held: Held, answer: LedgerAnswered) -> None:
    """Start or continue the order if the ledger holds its claim."""
    order = turn.state.subjects.get(held.order or "")
    if isinstance(order, OrderAttempt):
        _continue_order(turn, order, held, stands=order_rules.still_stands(answer.entry, order.started_by.id))
    elif not any(attempt.id == held.id for attempt in answer.entry.attempts):
        notices.fail(
            turn, held, order_rules.bar_to_ordering(answer.entry, answer.now) or FailureReason.UNKNOWN
        )
    elif turn.state.is_paused:
        holding.failed(turn, held, Failed(held.id, FailureReason.PAUSED))
    else:
        order = delivering.begin(turn, held)
        if held.facts.is_card:
            card_call.claim(turn, replace(held, order=order.id))


def _continue_order(turn: Turn, order: OrderAttempt, held: Held, *, stands: bool) -> None:
    """Let a later press or request join the order, which may have changed while its claim was checked."""
    anew = replace(held, order=None, purchase=None)
    if not stands and turn.settings.limits is None:
        # Only the owner can declare that the earlier claim placed no order.
        notices.fail(turn, held, FailureReason.UNKNOWN)
    elif not stands or order.stage is Stage.NOT_PLACED:
        turn.move(order, Stage.NOT_PLACED, wake_at=None)
        holding.queue(turn, anew)
    elif turn.state.is_paused:
        notices.fail(turn, held, FailureReason.PAUSED)
    elif order.stage is Stage.CONFIRMED:
        notices.fail(turn, held, FailureReason.ALREADY_ORDERED)
    elif held.facts.press is None:
        holding.queue(turn, replace(anew, is_approved=True))
    elif order.step.is_waiting or not one_pass.is_later_step(order, held.facts):
        holding.queue(turn, anew)
    else:
        delivering.deliver_later_step(turn, order, held)


def _only_fills_empty_fields(order: OrderAttempt, page: CheckoutPage) -> bool:
    return not order.purchase.covers(page.question) and one_pass.completes_the_form(order, page)


def _proceed(turn: Turn, held: Held) -> None:
    total = held.page.question.total if held.page else None
    if other := held.facts.order and total and held.facts.order.other_amount(total):
        notices.fail(turn, held, FailureReason.TOTAL_CHANGED, Message("cause.request_amount", amount=other))
    elif _needs_booking(turn, held):
        book(turn, held)
    else:
        card_call.claim(turn, held)


def _needs_booking(turn: Turn, held: Held) -> bool:
    """Whether it begins an order.

    A repeated card request does not, since the relay sends the card only once.
    """
    if not held.facts.is_card or held.begins_an_order:
        return True
    return held.facts.is_an_order and not card_call.was_tried(turn.state, held)


def _has_had_its_order(turn: Turn, held: Held) -> bool:
    return held.purchase is not None and held.purchase.order is not CardSent.NO and _needs_booking(turn, held)


def _ledger_sent(turn: Turn, held: Held) -> CardSent:
    return turn.state.ledger.sent(order_rules.order_ref(notices.purchase_of(turn, held)))
