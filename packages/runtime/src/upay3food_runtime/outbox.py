"""Reports for the approver, which are sent in order and kept until they have arrived."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress

from upay3food_domain.errors import InvalidInput, Upay3foodError
from upay3food_runtime.pool import in_background

RETRY_SECONDS = 2.0


class Outbox:
    """A queue of calls to the approver."""

    def __init__(self, closed: threading.Event) -> None:
        self._closed = closed
        self._waiting: deque[Callable[[], object]] = deque()
        self._sending = threading.Lock()
        self._is_retrying = False

    def add(self, send: Callable[[], object]) -> None:
        self._waiting.append(send)

    def flush(self) -> None:
        """Make the waiting calls.

        If one fails, it is tried again in the background until the guard closes.
        """
        with self._sending:
            with suppress(Upay3foodError):
                while self._waiting:
                    # What the relay refuses, such as a claim that it never gave, it would refuse again.
                    with suppress(InvalidInput):
                        self._waiting[0]()
                    self._waiting.popleft()
            if self._waiting and not self._is_retrying:
                self._is_retrying = True
                in_background(self._retry)

    def _retry(self) -> None:
        if not self._closed.wait(RETRY_SECONDS):
            self._is_retrying = False
            self.flush()
