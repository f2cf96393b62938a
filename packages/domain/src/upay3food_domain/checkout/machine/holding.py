"""The deadlines of a held press or request, and how it ends at a timeout, an error or the payment's end."""

from dataclasses import replace

from upay3food_domain.checkout.checkout_page import Fallback
from upay3food_domain.checkout.machine import notices
from upay3food_domain.checkout.machine.effects import BlockingEffect, FulfilOrFail, ReadPage
from upay3food_domain.checkout.machine.inputs import NOBODY, Failed, Input
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.machine.state import Held
from upay3food_domain.checkout.machine.turn import Turn
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.sent import CardSent

# The timeout limits only the wait for the owner. An approved order gets this much longer.
_WORK_SECONDS = 30.0


def work(turn: Turn, held: Held, stage: Stage, effect: BlockingEffect) -> None:
    """Start an effect for it, under its deadline."""
    turn.move(held, stage, effect, wake_at=_last_moment(held))


def read(turn: Turn, held: Held, fallback: Fallback, *, in_full: bool = True) -> None:
    work(turn, held, Stage.READING, ReadPage(held.id, held.facts.page_origin or "", fallback, in_full))


def queue(turn: Turn, held: Held) -> None:
    """Make it wait for another subject. Its page is then read again, except that a card keeps its page."""
    page = held.page if held.facts.is_card else None
    turn.move(held, Stage.QUEUED, page=page, wake_at=_last_moment(held))


def stop(turn: Turn, held: Held, reason: FailureReason, cause: Detail | None = None) -> None:
    """Fail it. If its claim is still being written, it stays in the state until that can be withdrawn."""
    if held.stage not in (Stage.BOOKING, Stage.CLAIMING):
        return notices.fail(turn, held, reason, cause)
    notices.withdrawal_notice(turn, held, held.stage)
    notices.fail(turn, held, reason, cause)
    return turn.move(held, Stage.WITHDRAWING, wake_at=None, withdrawn_from=held.stage)


def withdraw(turn: Turn, held: Held, _: Input) -> None:
    turn.move(held, Stage.DONE)
    notices.advance(turn, notices.withdrawal_notice(turn, held, held.withdrawn_from))


def failed(turn: Turn, held: Held, error: Failed) -> None:
    if held.stage in (Stage.BOOKING, Stage.CLAIMING):
        notices.advance(turn, notices.withdrawal_notice(turn, held, held.stage))
    notices.fail(turn, held, error.reason, error.cause)


def timed_out(turn: Turn, held: Held, _: Input) -> None:
    order = turn.state.order_in(held.facts.visit)
    is_behind_an_order = held.stage is Stage.QUEUED and order is not None and not held.facts.is_card
    if (
        is_behind_an_order
        and order
        and turn.state.ledger.sent(order_ref(order.purchase.id)) is not CardSent.NO
    ):
        notices.fail(turn, replace(held, purchase=order.purchase), FailureReason.UNKNOWN)
    else:
        stop(turn, held, FailureReason.TIMEOUT)


def superseded(turn: Turn, held: Held, _: Input) -> None:
    turn.move(held, Stage.DONE, FulfilOrFail(NOBODY, (held.id,)))


def closing(turn: Turn, held: Held, _: Input) -> None:
    """Fail it as the payment has ended, unless it follows a delivered press or a card that was sent."""
    is_under_way = held.stage is Stage.READING and turn.state.is_ordering
    may_order = turn.settings.locks_orders and not held.facts.is_card
    if not (may_order and (is_under_way or not turn.refuses_orders)):
        stop(turn, held, FailureReason.DETACHED if held.facts.is_card else turn.reason_after_end)


def _last_moment(held: Held) -> float:
    return held.deadline + (0 if held.facts.is_card else _WORK_SECONDS)
