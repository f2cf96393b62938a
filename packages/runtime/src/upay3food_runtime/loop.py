"""The event loop of the state machine: one queue of inputs, and the subjects' timers."""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial

from upay3food_domain.checkout.machine.effects import BlockingEffect, Publish
from upay3food_domain.checkout.machine.inputs import Failed, Input, TimerDue
from upay3food_domain.checkout.machine.state import State
from upay3food_domain.checkout.machine.table import step
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.message import Message
from upay3food_runtime.event_feed import EventFeed
from upay3food_runtime.pool import in_background

Prepare = Callable[[BlockingEffect, State], Callable[[], Input | None]]
"""Returns the function that runs an effect. It is called in the order of the steps, and must not block."""

_log = logging.getLogger("upay3food.paying")


class Loop:
    """Applies inputs one at a time, and starts their effects in the background.

    It uses a thread of the pool only while it has inputs or timers. If a step raises, `abandon` is called
    with the subject's id, so that its request can be failed.
    """

    def __init__(
        self, state: State, prepare: Prepare, events: EventFeed, abandon: Callable[[str], None]
    ) -> None:
        self.state = state
        self.on_pause: Callable[[], object] = lambda: None
        """Called, without blocking, when the guard pauses or resumes."""
        self._prepare, self._events, self._abandon = prepare, events, abandon
        self._changed = threading.Condition()
        self._queue: deque[Input] = deque()
        self._is_running = False

    def feed(self, event: Input) -> None:
        with self._changed:
            self._queue.append(event)
            self._changed.notify_all()
            if not self._is_running:
                self._is_running = True
                in_background(self._run)

    def wait_for(self, condition: Callable[[State], object], timeout: float) -> bool:
        """Wait until the queue is empty and the state meets the condition. False if the time runs out."""
        with self._changed:
            return bool(self._changed.wait_for(lambda: not self._queue and condition(self.state), timeout))

    def _run(self) -> None:
        with self._changed:
            while True:
                timed = ((each.wake_at, each.id) for each in self.state.subjects.values() if each.wake_at)
                wake_at, subject = min(timed, default=(None, ""))
                if self._queue:
                    self._apply(self._queue.popleft())
                elif wake_at is None:
                    self._is_running = False
                    return
                elif (left := wake_at - time.monotonic()) > 0:
                    self._changed.wait(left)
                else:
                    self._apply(TimerDue(subject))

    def _apply(self, event: Input) -> None:
        was_paused = self.state.is_paused
        try:
            self.state, effects = step(self.state, event, time.monotonic())
        except Exception as error:
            # The error's message could quote a request, so only its type is logged.
            _log.error(Message("guard.internal_error", error=type(error).__name__))
            others = {name: each for name, each in self.state.subjects.items() if name != event.subject}
            self.state, effects = replace(self.state, subjects=others), ()
            in_background(partial(self._abandon, event.subject))
        for effect in effects:
            if isinstance(effect, Publish):
                self._events.publish(effect.event)
            else:
                self._start(effect)
        if self.state.is_paused != was_paused:
            with suppress(Exception):
                self.on_pause()
        self._changed.notify_all()

    def _start(self, effect: BlockingEffect) -> None:
        try:
            in_background(partial(self._do, effect.subject, self._prepare(effect, self.state)))
        except Exception as error:
            self._queue.append(_failed(effect.subject, error))

    def _do(self, subject: str, work: Callable[[], Input | None]) -> None:
        try:
            result = work()
        except Exception as error:
            result = _failed(subject, error)
        if result is not None:
            self.feed(result)


def _failed(subject: str, error: Exception) -> Failed:
    return Failed(subject, FailureReason.INTERNAL_ERROR, type(error).__name__)
