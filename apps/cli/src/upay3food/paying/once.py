"""When `pay --once` has seen its one purchase through."""

from itertools import dropwhile

from upay3food.paying.terminal import Terminal
from upay3food_domain.paying.events import CardRelayed, Ordered, PaymentEvent, RequestFailed, RequestPaused
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.guard import Guard
from upay3food_domain.paying.orders.receipt import Verdict

_ORDER_SECONDS = 30
_AFTERMATH_SECONDS = 3


def see_through(terminal: Terminal, guard: Guard, linger: float | None) -> None:
    events = guard.events.so_far

    def has_a_card() -> bool:
        return any(isinstance(event, RequestPaused) and not event.is_order for event in events())

    terminal.wait(guard, lambda: guard.is_spent or any(map(_is_an_orders_outcome, events())))
    # Some shops take the order first and the card after it.
    terminal.wait(guard, lambda: guard.is_spent or has_a_card(), _AFTERMATH_SECONDS)
    terminal.wait(guard, lambda: guard.is_spent or not has_a_card())
    relayed = next((event for event in events() if isinstance(event, CardRelayed)), None)
    if relayed is None:
        return
    # The page holds only a token so far. It has yet to place the order, and may resend the form.
    if linger is not None:
        terminal.wait(guard, lambda: False, linger)
    else:
        seconds = _AFTERMATH_SECONDS if relayed.declined else _ORDER_SECONDS
        terminal.wait(guard, lambda: _has_its_order(relayed, events()), seconds)
        terminal.wait(guard, lambda: not guard.is_ordering)


def was_accepted(events: tuple[PaymentEvent, ...]) -> bool:
    return any(isinstance(event, Ordered) and event.receipt.verdict is Verdict.ACCEPTED for event in events)


def _has_its_order(card: CardRelayed, events: tuple[PaymentEvent, ...]) -> bool:
    """What was not seen before the card says nothing, and a rejected order may yet be corrected."""
    since = filter(_is_an_orders_outcome, dropwhile(lambda event: event is not card, events))
    stands = (getattr(event, "reason", None) is not FailureReason.ORDER_REJECTED for event in since)
    return was_accepted(events) or any(stands)


def _is_an_orders_outcome(event: PaymentEvent) -> bool:
    return isinstance(event, Ordered) or (isinstance(event, RequestFailed) and event.order_sent is not None)
