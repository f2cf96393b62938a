"""Decides when a single payment is over, and whether anything was sent."""

from collections.abc import Callable
from itertools import dropwhile
from typing import Protocol

from upay3food_domain.checkout.events import CardRelayed, Ordered, PaymentEvent, RequestFailed, RequestPaused
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.purchases.receipt import Verdict
from upay3food_domain.sent import CardSent
from upay3food_runtime.guard import Guard

_ORDER_SECONDS = 30
_BANK_CHALLENGE_SECONDS = 15 * 60
_FOLLOW_UP_SECONDS = 3


class Wait(Protocol):
    def __call__(self, done: Callable[[], object], seconds: float = ...) -> None:
        """Wait until `done`, for at most `seconds`. It may return sooner, as on a signal."""


def wait_for_one_payment(guard: Guard, wait: Wait, linger: float | None) -> None:
    """Wait for the first outcome. If the card was sent, also wait for its order, or for `linger` seconds."""
    events = guard.events.so_far

    def has_a_card() -> bool:
        return any(isinstance(event, RequestPaused) and not event.is_order for event in events())

    wait(lambda: guard.loop.state.is_finished or any(map(_is_an_orders_outcome, events())))
    # Some shops take the order first and the card after it.
    wait(lambda: guard.loop.state.is_finished or has_a_card(), _FOLLOW_UP_SECONDS)
    wait(lambda: guard.loop.state.is_finished or not has_a_card())
    relayed = next((event for event in events() if isinstance(event, CardRelayed)), None)
    if relayed is None:
        return
    # The page holds only a token so far. It has yet to place the order, and may resend the form.
    if linger is not None:
        wait(lambda: False, linger)
    else:
        seconds = _FOLLOW_UP_SECONDS if relayed.declined else _ORDER_SECONDS
        wait(lambda: _has_its_order(relayed, events()), seconds)
        if guard.saw_a_bank_challenge:
            wait(lambda: _has_its_order(relayed, events()), _BANK_CHALLENGE_SECONDS)
        wait(lambda: not guard.loop.state.is_ordering)


def anything_sent(card: CardSent, order: CardSent, events: tuple[PaymentEvent, ...]) -> CardSent:
    """Whether the card was sent, or else an order without it. An order is `yes` only once it is accepted."""
    if card is not CardSent.NO or order is CardSent.NO:
        return card
    return CardSent.YES if _was_accepted(events) else CardSent.MAYBE


def _was_accepted(events: tuple[PaymentEvent, ...]) -> bool:
    return any(isinstance(event, Ordered) and event.receipt.verdict is Verdict.ACCEPTED for event in events)


def _has_its_order(card: CardRelayed, events: tuple[PaymentEvent, ...]) -> bool:
    """Whether the card's order is final.

    A `not_seen` one may have a later step, and a rejected one be corrected.
    """
    since = filter(_is_an_orders_outcome, dropwhile(lambda event: event is not card, events))
    stands = (isinstance(e, RequestFailed) and e.reason is not FailureReason.ORDER_REJECTED for e in since)
    return _was_accepted(events) or any(stands)


def _is_an_orders_outcome(event: PaymentEvent) -> bool:
    return isinstance(event, Ordered) or (isinstance(event, RequestFailed) and event.order_sent is not None)
