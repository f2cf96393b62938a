"""The interceptor: every request of a browser waits for a guard's word."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from queue import SimpleQueue
from typing import Self

from upay3food_cdp.browser_socket import shielded
from upay3food_cdp.connection import COMMAND_TIMEOUT, Connection, Params
from upay3food_cdp.interception.answers import Answers
from upay3food_cdp.interception.coverage import Coverage
from upay3food_cdp.interception.gestures import Gestures, Suspect
from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.pause import CdpPause, Surroundings, browser_request, fail_command
from upay3food_cdp.interception.top_pages import TopPages
from upay3food_domain.checkout.browser import RequestGuard
from upay3food_domain.errors import BrowserError
from upay3food_domain.reading.page import Page
from upay3food_domain.web.requests import BrowserRequest

# Card forms answer a failed request by sending the card again. So detaching waits for a quiet moment
# after the last failure, within a limit for the page that never stops.
_QUIET_SECONDS = 0.5
_MAX_LINGER_SECONDS = 5.0


class Interceptor:
    """Start with `attach`. If this process dies while attached, the browser lets paused requests go."""

    def __init__(self, connection: Connection, guard: RequestGuard, watch: PageWatch | None) -> None:
        self._connection = connection
        self._guard = guard
        self._watch = watch
        self._pages = TopPages(connection)
        # A guard that was written before orders were gated has no such attribute.
        gates_orders = watch is not None and getattr(guard, "gates_orders", False)
        self._gestures = Gestures(connection, self._pages) if gates_orders else None
        self._answers = Answers(connection)
        self._surroundings = Surroundings(connection, self._pages, watch, self._answers, self._release)
        self._coverage = Coverage(connection, self._pages, watch, self._gestures)
        self._changed = threading.Condition()
        self._held: set[CdpPause] = set()
        self._in_turn: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._undecided = 0
        self._quiet_at = 0.0
        self._detaching = threading.Lock()
        self._left = False
        if self._gestures:
            threading.Thread(target=self._decide_in_turn, name="upay3food-gestures", daemon=True).start()
            connection.on_close(lambda: self._in_turn.put(None))

    @classmethod
    def attach(
        cls,
        cdp_url: str,
        guard: RequestGuard,
        *,
        capture_script: str | None = None,
        parse_capture: Callable[[str], Page] | None = None,
        timeout: float = COMMAND_TIMEOUT,
        page_timeout: float = 10.0,
    ) -> Self:
        """Return once all that the browser has loaded, and all that it will load, is covered.

        A guard that reads pages needs `capture_script` and `parse_capture`. `page_timeout` is how long
        a page may take to be read before it counts as unreadable.
        """
        if guard.reads_pages and (capture_script is None or parse_capture is None):
            raise TypeError("a guard that reads pages needs capture_script and parse_capture")
        connection = Connection.open(cdp_url, timeout=timeout)
        watch = None
        if guard.reads_pages and capture_script is not None and parse_capture is not None:
            watch = PageWatch(connection, capture_script, parse_capture, page_timeout)
        interceptor = cls(connection, guard, watch)
        try:
            connection.on("Fetch.requestPaused", interceptor._on_pause, inline=True)
            interceptor._coverage.arm(timeout)
        except BaseException:
            interceptor._leave()
            raise
        interceptor._unless_left(guard.browser_lost)
        return interceptor

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.detach()

    def is_alive(self) -> bool:
        """Whether the browser's end of the socket is still open, and so still pausing requests."""
        try:
            self._connection.call("Browser.getVersion")
        except BrowserError:
            return False
        return True

    def on_lost(self, handler: Callable[[], object]) -> None:
        """Run `handler` once if the connection ends other than by `detach`; at once if it already has."""
        # A handler may well detach, and a detach waits for the thread that reports the close.
        apart = threading.Thread(target=shielded, args=(handler,), name="upay3food-lost", daemon=True)
        self._unless_left(handler if self._connection.closed else apart.start)

    def detach(self) -> None:
        """Fail what is held, then let go of the browser. Later calls do nothing."""
        with self._detaching:
            if self._left:
                return
            try:
                shielded(self._guard.close)
                self._linger()
            finally:
                self._leave()

    def _unless_left(self, on_close: Callable[[], object]) -> None:
        self._connection.on_close(lambda: self._left or on_close())

    def _linger(self) -> None:
        limit = time.monotonic() + _MAX_LINGER_SECONDS
        # The round trip brings in every pause that the browser has already announced.
        while self.is_alive() and (now := time.monotonic()) < limit:
            with self._changed:
                is_busy = self._held or self._undecided
                if not is_busy and now >= self._quiet_at:
                    return
                self._changed.wait((limit if is_busy else min(self._quiet_at, limit)) - now)

    def _leave(self) -> None:
        """Closing the socket is what turns Fetch off, and lets go whatever is still paused."""
        with self._changed:
            self._left = True
            held = list(self._held)
        for pause in held:
            pause.fail()
        with self._changed:
            self._changed.wait_for(lambda: not self._undecided or self._connection.closed, COMMAND_TIMEOUT)
        self.is_alive()
        self._connection.close()

    def _on_pause(self, event: Params, session: str | None) -> None:
        """Runs on the receiving thread, for every request: nothing here may wait."""
        try:
            if not self._coverage.knows(session):
                self._connection.send(*fail_command(event), session)
                return
            if "responseStatusCode" in event or "responseErrorReason" in event:
                self._answers.on_answer(event, session)
                return
            if self._watch is not None and event["resourceType"] == "Document":
                self._watch.note_navigation(event)
            request = self._request_in(event, session)
            suspect = self._gestures.suspect(event, request) if self._gestures and request.may_order else None
            decide = partial(shielded, self._decide, event, session, request)
            if not (suspect and suspect.echoes and self._put_off(partial(decide, suspect))):
                decide(suspect and replace(suspect, echoes=[]))
        except Exception:
            self._connection.send(*fail_command(event), session)
            raise

    def _request_in(self, event: Params, session: str | None) -> BrowserRequest:
        # What pauses on a session pauses again on the browser, and an order must count once.
        may_order = (
            self._gestures is not None and session is None and not self._answers.follows_an_order(event)
        )
        # A navigation that a service worker makes for its page is known only by this header.
        is_navigation = (
            event["resourceType"] == "Document" or "Upgrade-Insecure-Requests" in event["request"]["headers"]
        )
        return browser_request(event["request"], is_navigation=is_navigation, may_order=may_order)

    def _put_off(self, decide: Callable[[], None]) -> bool:
        with self._changed:
            if not self._left:
                self._undecided += 1
                self._in_turn.put(decide)
            return not self._left

    def _decide_in_turn(self) -> None:
        """One thread takes them all, so a page's requests leave in the order in which they came."""
        while decide := self._in_turn.get():
            decide()
            with self._changed:
                self._undecided -= 1
                self._changed.notify_all()

    def _decide(
        self, event: Params, session: str | None, request: BrowserRequest, suspect: Suspect | None
    ) -> None:
        word: tuple[str, Params] | None = fail_command(event)
        try:
            frame = event.get("frameId", "")
            if self._gestures and suspect and (pressed := self._gestures.behind(suspect)):
                request, frame = replace(request, press=pressed[0]), pressed[1]
            if not self._guard.holds(request):
                word = "Fetch.continueRequest", {"requestId": event["requestId"]}
            elif self._hold(CdpPause(self._surroundings, event, session, request, frame)):
                word = None
        finally:
            if word:
                self._connection.send(*word, session)

    def _hold(self, pause: CdpPause) -> bool:
        with self._changed:
            if self._left:
                return False
            threading.Thread(target=self._settle, args=(pause,), name="upay3food-pause", daemon=True).start()
            self._held.add(pause)
            return True

    def _settle(self, pause: CdpPause) -> None:
        try:
            shielded(self._guard.settle, pause)
        finally:
            pause.fail()

    def _release(self, pause: CdpPause, failed: bool) -> None:
        with self._changed:
            self._held.discard(pause)
            if failed:
                self._quiet_at = time.monotonic() + _QUIET_SECONDS
            self._changed.notify_all()
