"""Requests that wait for a change to the purchases, made at this instance or at any other."""

import threading
import time
from collections.abc import Callable

import anyio
from anyio.to_thread import run_sync

LONGEST_WAIT = 50.0


class PurchaseChanges:
    """However many wait, the store's revision is read once a tick, and none of them holds a thread."""

    def __init__(self, revision: Callable[[], int]) -> None:
        self._read = revision
        self._revision, self._read_at = -1, -float("inf")
        self._stopping = threading.Event()

    def stop(self) -> None:
        """End every wait, so that none holds up the server's exit."""
        self._stopping.set()

    async def after(self, revision: int, deadline: float, tick: float) -> int | None:
        """The first later revision, or None at the deadline, which is on the monotonic clock."""
        while (now := time.monotonic()) < deadline and not self._stopping.is_set():
            if now - self._read_at >= tick:
                self._read_at = now
                self._revision = await run_sync(self._read)
            if self._revision > revision:
                return self._revision
            await anyio.sleep(tick)
        return None
