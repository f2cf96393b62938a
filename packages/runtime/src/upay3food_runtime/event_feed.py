"""A payment's events, for callbacks and for readers that wait."""

import logging
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from upay3food_domain.checkout.events import PaymentEvent
from upay3food_domain.message import Message
from upay3food_runtime.pool import in_background

Subscriber = Callable[[PaymentEvent], object]
_log = logging.getLogger("upay3food.paying")


@dataclass(eq=False)
class _Subscription:
    subscriber: Subscriber
    delivered: int = 0
    thread: int | None = None
    busy: bool = True


class EventFeed:
    """A list of events, which every subscriber and reader gets in order, from the first.

    Publishing never blocks: each subscriber is called on a thread of the pool, and can delay only itself.
    """

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._events: list[PaymentEvent] = []
        self._subscriptions: list[_Subscription] = []
        self._ended = False

    def subscribe(self, subscriber: Subscriber) -> None:
        """Call `subscriber` with the events so far, and then with each new one. What it raises is ignored."""
        with self._changed:
            self._subscriptions.append(subscription := _Subscription(subscriber))
        self._deliver(subscription)

    def publish(self, event: PaymentEvent) -> None:
        with self._changed:
            self._events.append(event)
            for idle in (each for each in self._subscriptions if not each.busy):
                in_background(partial(self._deliver, idle))
                idle.busy = True
            self._changed.notify_all()

    def end(self) -> None:
        """Release the readers that are waiting."""
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def flush(self, timeout: float) -> None:
        """Wait until the subscribers have had every event so far. One that calls this is not waited for."""
        caller = threading.get_ident()
        with self._changed:
            self._changed.wait_for(
                lambda: not any(each.busy and each.thread != caller for each in self._subscriptions), timeout
            )

    @property
    def ended(self) -> bool:
        return self._ended

    def so_far(self) -> tuple[PaymentEvent, ...]:
        with self._changed:
            return tuple(self._events)

    def at(self, index: int, timeout: float | None = None) -> PaymentEvent | None:
        """Wait for the event at `index`. None if the feed ends or the time runs out first."""
        with self._changed:
            self._changed.wait_for(lambda: index < len(self._events) or self._ended, timeout)
            return self._events[index] if index < len(self._events) else None

    def __iter__(self) -> Iterator[PaymentEvent]:
        index = 0
        while (event := self.at(index)) is not None:
            yield event
            index += 1

    def _deliver(self, subscription: _Subscription) -> None:
        subscription.thread = threading.get_ident()
        while True:
            with self._changed:
                if subscription.delivered == len(self._events):
                    subscription.busy, subscription.thread = False, None
                    self._changed.notify_all()
                    return
                event = self._events[subscription.delivered]
                subscription.delivered += 1
            try:
                subscription.subscriber(event)
            except Exception as error:
                _log.warning(Message("guard.subscriber_raised", error=type(error).__name__))
