"""Proof that interception was alive after some bytes had left the browser."""

import threading
from collections.abc import Callable


class Liveness:
    """Only a check that begins after a caller has asked proves anything to it. Those who wait share the next.

    When the browser's end of the CDP socket closes, it lets its paused requests go before we can notice. An
    answer to a later command shows that this had not happened yet.
    """

    def __init__(self, is_alive: Callable[[], bool]) -> None:
        self._is_alive = is_alive
        self._turn = threading.Lock()
        self._begun = 0
        self._last_passed = 0

    def confirm(self) -> bool:
        too_early = self._begun
        with self._turn:
            if self._last_passed <= too_early:
                self._begun += 1
                if self._is_alive():
                    self._last_passed = self._begun
            return self._last_passed > too_early
