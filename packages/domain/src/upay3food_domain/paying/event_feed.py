"""A payment's events, for callbacks and for readers that wait."""

import logging
import threading
from collections import deque
from collections.abc import Callable, Iterator

from upay3food_domain.paying.events import PaymentEvent

Subscriber = Callable[[PaymentEvent], object]
_log = logging.getLogger("upay3food.paying")


class EventFeed:
    """Every subscriber and reader gets every event, in order, from the first."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._events: list[PaymentEvent] = []
        self._subscribers: list[Subscriber] = []
        self._owed: deque[tuple[Subscriber, PaymentEvent]] = deque()
        self._delivering = False
        self._ended = False

    def subscribe(self, subscriber: Subscriber) -> None:
        """Call `subscriber` with each event, on one of our threads. What it raises is ignored."""
        with self._changed:
            self._subscribers.append(subscriber)
            self._owed.extend((subscriber, event) for event in self._events)
        self._deliver()

    def publish(self, event: PaymentEvent) -> None:
        with self._changed:
            self._events.append(event)
            self._owed.extend((subscriber, event) for subscriber in self._subscribers)
            self._changed.notify_all()
        self._deliver()

    def end(self) -> None:
        """Release the readers that are waiting."""
        with self._changed:
            self._ended = True
            self._changed.notify_all()

    def flush(self, timeout: float) -> None:
        """Wait until the subscribers have had every event so far."""
        with self._changed:
            self._changed.wait_for(lambda: not (self._owed or self._delivering), timeout)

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

    def _deliver(self) -> None:
        # One thread delivers for all, so the order is kept and a slow subscriber holds up no other request.
        with self._changed:
            if self._delivering:
                return
            self._delivering = True
        while True:
            with self._changed:
                if not self._owed:
                    self._delivering = False
                    self._changed.notify_all()
                    return
                subscriber, event = self._owed.popleft()
            try:
                subscriber(event)
            except Exception as error:
                _log.warning("A subscriber to payment events raised %s.", type(error).__name__)
