"""One pool of threads for all work that may block.

The standard library's executor joins its threads at exit, so a relay that never answers would keep the
process alive. It also has a fixed size, so a stalled database could keep a request paused.
"""

import logging
import queue
import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

from upay3food_domain.message import Message

_Result = TypeVar("_Result")

_IDLE_SECONDS = 60.0
_work: queue.SimpleQueue[Callable[[], object]] = queue.SimpleQueue()
_idle = threading.Semaphore(0)
_log = logging.getLogger("upay3food.paying")


def in_background(work: Callable[[], object]) -> None:
    """Start `work` now. A thread is added only if none is idle, and ends after an idle minute."""
    if not _idle.acquire(blocking=False):
        threading.Thread(target=_serve, name="upay3food-pool", daemon=True).start()
    _work.put(work)


def submit(work: Callable[[], _Result]) -> Future[_Result]:
    """Like `in_background`, but returns a future for the result or the error."""
    result: Future[_Result] = Future()

    def run() -> None:
        try:
            result.set_result(work())
        except Exception as error:
            result.set_exception(error)

    in_background(run)
    return result


def _serve() -> None:
    while True:
        try:
            work = _work.get(timeout=_IDLE_SECONDS)
        except queue.Empty:
            if _idle.acquire(blocking=False):
                return
            continue
        try:
            work()
        except Exception as error:
            # Its text may quote a request.
            _log.error(Message("guard.background_raised", error=type(error).__name__))
        # An idle thread must not keep a guard, and its browser, alive.
        del work
        _idle.release()
