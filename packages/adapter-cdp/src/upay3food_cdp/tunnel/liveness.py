"""Confirms that interception was still working after the browser had handed some bytes to the tunnel."""

import threading
from collections.abc import Callable


class LivenessCheck:
    """A round trip on the CDP socket, shared by all the callers that were waiting when it began.

    When its end of the socket closes, the browser releases its paused requests before we can notice. An
    answer to a command that was sent after the bytes arrived shows that this had not happened.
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
