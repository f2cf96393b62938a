"""The one place where the core meets threads and time."""

import threading
from collections.abc import Callable
from typing import Protocol

from upay3food_domain.paying.core.effects import Alarm, Effect, Errand, Report
from upay3food_domain.paying.core.inputs import Broke, Input
from upay3food_domain.paying.core.state import State
from upay3food_domain.paying.core.table import step
from upay3food_domain.paying.event_feed import EventFeed
from upay3food_domain.paying.threads import start_thread


class Errands(Protocol):
    def prepare(self, errand: Errand, state: State) -> Callable[[], Input]:
        """The blocking work of an errand. Called in the order of the core's steps, and must not block."""


class Driver:
    """Its lock covers a step and nothing that can wait: each errand and alarm has a thread of its own."""

    def __init__(self, state: State, errands: Errands, events: EventFeed) -> None:
        self.state = state
        self._errands = errands
        self._events = events
        self._changed = threading.Condition()

    def feed(self, event: Input) -> None:
        with self._changed:
            self.state, effects = step(self.state, event)
            work = [self._prepare(effect) for effect in effects]
            self._changed.notify_all()
        for each in filter(None, work):
            start_thread(each)

    def wait_for(self, condition: Callable[[State], object], timeout: float | None) -> bool:
        with self._changed:
            return bool(self._changed.wait_for(lambda: condition(self.state), timeout))

    def _prepare(self, effect: Effect) -> Callable[[], None] | None:
        if isinstance(effect, Report):
            self._events.publish(effect.event)
            return None
        if isinstance(effect, Alarm):
            return lambda: self._ring(effect)
        work = self._errands.prepare(effect, self.state)
        return lambda: self._run(effect.subject, work)

    def _ring(self, alarm: Alarm) -> None:
        if not self.wait_for(lambda state: alarm.input.subject not in state.subjects, alarm.seconds):
            self.feed(alarm.input)

    def _run(self, subject: str, work: Callable[[], Input]) -> None:
        try:
            result = work()
        except Exception as error:
            # Its message could quote the request, so only its type is told.
            result = Broke(subject, type(error).__name__)
        self.feed(result)
