"""A paused request, which its deadline, a relay's answer and a detach all race to settle."""

import contextlib
import threading
from dataclasses import dataclass, field

from upay3food_domain.paying.browser import PageResponse, Pause
from upay3food_domain.paying.events import Rehearsal
from upay3food_domain.paying.total_check import TotalCheck


@dataclass(eq=False, repr=False)
class HeldRequest:
    """Whoever wins `take` settles the pause and reports it. The origins are fit to show."""

    pause: Pause
    destination: str | None = None
    page_origin: str | None = None
    check: TotalCheck | None = None
    rehearsal: Rehearsal | None = None
    timed_out: bool = False
    settled: threading.Event = field(default_factory=threading.Event)
    _taken: threading.Lock = field(default_factory=threading.Lock)

    @property
    def taken(self) -> bool:
        return self._taken.locked()

    def take(self) -> bool:
        """True for the first caller only."""
        return self._taken.acquire(blocking=False)

    def proceed(self) -> None:
        with contextlib.suppress(Exception):
            self.pause.proceed()
        self.settled.set()

    def fail(self) -> None:
        # A browser that cannot be told has gone, and the guard hears of that separately.
        with contextlib.suppress(Exception):
            self.pause.fail()
        self.settled.set()

    def fulfil(self, response: PageResponse) -> bool:
        try:
            return self.pause.fulfil(response)
        except Exception:
            self.fail()
            return False
        finally:
            self.settled.set()
