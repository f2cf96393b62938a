"""The interceptor: every request of a browser, and every locked press, waits for a guard to decide."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Self

from upay3food_cdp.interception.coverage import Coverage
from upay3food_cdp.interception.large_bodies import LargeBodies
from upay3food_cdp.interception.page_watch import PageWatch
from upay3food_cdp.interception.pause import CdpPause, PauseContext, browser_request, fail_command
from upay3food_cdp.interception.released_requests import ReleasedRequests
from upay3food_cdp.interception.top_pages import TopPages
from upay3food_cdp.lock.controller import LockController
from upay3food_cdp.lock.tab_activity import TabActivity
from upay3food_cdp.protocol.browser_socket import call_handler
from upay3food_cdp.protocol.connection import COMMAND_TIMEOUT, Connection, Params
from upay3food_cdp.tab_view import BrowserParts
from upay3food_domain.checkout.browser import RequestGuard
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.errors import BrowserError, InvalidInput
from upay3food_domain.reading.page import Page
from upay3food_domain.web.requests import BrowserRequest
from upay3food_runtime.guard import Guard
from upay3food_runtime.pool import in_background

# Card forms answer a failed request by sending the card again. So detaching waits for a quiet moment
# after the last failure, within a limit for the page that never stops.
_QUIET_SECONDS = 0.5
_MAX_QUIET_WAIT_SECONDS = 5.0


class Interceptor:
    """Puts a running browser under a guard. Make one with `attach`.

    If this process dies while attached, the browser sends the requests that were paused.
    """

    def __init__(
        self,
        connection: Connection,
        watch: PageWatch | None,
        sending_once: Callable[[str], Callable[[], None]] | None,
        *,
        locks: bool,
    ) -> None:
        self.guard: RequestGuard | None = None
        self._connection, self._watch, pages = connection, watch, TopPages(connection)
        self._lock_controller = LockController(connection, pages, watch) if locks and watch else None
        self._released = ReleasedRequests(connection)
        self._large_bodies = LargeBodies(connection, self._on_pause)
        browser = (
            self._lock_controller.browser
            if self._lock_controller
            else BrowserParts(connection, pages, watch, None)
        )
        self._pause_context = PauseContext(browser, self._released, self._release, sending_once)
        self._coverage = Coverage(
            connection, pages, watch, self._lock_controller.parts if self._lock_controller else ()
        )
        self._changed = threading.Condition()
        self._held: set[CdpPause] = set()
        self._quiet_at = 0.0
        self._detaching = threading.Lock()
        self._left = False

    @classmethod
    def attach(
        cls,
        cdp_url: str,
        guard: RequestGuard | Payment | None,
        *,
        capture_script: str | None = None,
        parse_capture: Callable[[str], Page] | None = None,
        timeout: float = COMMAND_TIMEOUT,
        page_timeout: float = 10.0,
        sending_once: Callable[[str], Callable[[], None]] | None = None,
    ) -> Self:
        """Return once all that the browser has loaded, and all that it will load, is covered.

        A `Payment` is run by a `Guard`, which is then the interceptor's `guard`. With None, everything goes
        until `hand_over`. A guard that reads pages needs `capture_script` and `parse_capture`.
        `page_timeout` is how long a page may take to be read before it counts as unreadable.
        """
        guard = Guard(guard) if isinstance(guard, Payment) else guard
        reads_pages = guard is None or guard.reads_pages
        if reads_pages and (capture_script is None or parse_capture is None):
            raise TypeError("a guard that reads pages needs capture_script and parse_capture")
        connection = Connection.open(cdp_url, timeout=timeout)
        watch = None
        if reads_pages and capture_script is not None and parse_capture is not None:
            watch = PageWatch(connection, capture_script, parse_capture, page_timeout)
        locks = guard is None or (isinstance(guard, Guard) and guard.locks_orders)
        interceptor = cls(connection, watch, sending_once, locks=locks)
        try:
            interceptor.hand_over(guard)
            connection.on("Fetch.requestPaused", interceptor._on_pause, inline=True)
            interceptor._coverage.start(timeout)
        except BaseException:
            interceptor._leave()
            raise
        interceptor.on_lost(lambda: interceptor.guard.browser_lost() if interceptor.guard else None)
        return interceptor

    def hand_over(self, guard: RequestGuard | None) -> None:
        """Put the browser under another guard. The one before it must have finished."""
        if self._left or self._connection.closed:
            raise BrowserError("browser.closed")
        if isinstance(self.guard, Guard) and not self.guard.events.ended:
            raise InvalidInput("browser.in_a_payment")
        self.guard = guard
        if self._lock_controller:
            self._lock_controller.serve(guard if isinstance(guard, Guard) else None)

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
        self._unless_left(handler if self._connection.closed else partial(in_background, handler))

    def detach(self) -> None:
        """Fail what is held, then let go of the browser. Later calls do nothing."""
        with self._detaching:
            if self._left:
                return
            try:
                self.close_the_guard()
                self._wait_until_quiet()
            finally:
                self._leave()

    def close_the_guard(self) -> None:
        if self.guard:
            call_handler(self.guard.close)

    def _unless_left(self, on_close: Callable[[], object]) -> None:
        self._connection.on_close(lambda: self._left or on_close())

    def _wait_until_quiet(self) -> None:
        limit = time.monotonic() + _MAX_QUIET_WAIT_SECONDS
        # The round trip brings in every pause that the browser has already announced.
        while self.is_alive() and (now := time.monotonic()) < limit:
            with self._changed:
                is_busy = self._held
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
        if self._lock_controller:
            self._lock_controller.end()
        self.is_alive()
        self._connection.close()

    def _on_pause(self, event: Params, session: str | None) -> None:
        """Runs on the receiving thread, for every request: nothing here may wait."""
        try:
            if not self._coverage.knows(session):
                self._connection.send(*fail_command(event), session)
                return
            if "responseStatusCode" in event or "responseErrorReason" in event:
                self._released.on_answer(event, session)
                return
            if self._watch is not None and event["resourceType"] == "Document":
                self._watch.note_navigation(event)
            request = self._request_in(event, session)
            decide = partial(call_handler, self._decide, event, session)
            if self._lock_controller and request.may_order:
                self._lock_controller.causes.explain(event, request, decide)
            else:
                decide(request, None)
        except Exception:
            self._connection.send(*fail_command(event), session)
            raise

    def _request_in(self, event: Params, session: str | None) -> BrowserRequest:
        # What pauses on a session pauses again on the browser, and an order must count once.
        may_order = (
            self._lock_controller is not None
            and session is None
            and not self._released.follows_an_order(event)
        )
        # A navigation that a service worker makes for its page is known only by this header.
        is_navigation = (
            event["resourceType"] == "Document" or "Upgrade-Insecure-Requests" in event["request"]["headers"]
        )
        request = browser_request(event["request"], is_navigation=is_navigation, may_order=may_order)
        return replace(request, is_beacon=True) if event["resourceType"] == "Ping" else request

    def _decide(
        self, event: Params, session: str | None, request: BrowserRequest, tab: TabActivity | None
    ) -> None:
        command: tuple[str, Params] | None = fail_command(event)
        try:
            guard, frame = self.guard, event.get("frameId", "")
            if guard is None or not guard.holds(request):
                command = "Fetch.continueRequest", {"requestId": event["requestId"]}
                return
            is_from_a_worker = tab is not None and self._pause_context.browser.pages.acting_for(frame) is None
            pause = CdpPause(
                self._pause_context,
                event,
                session,
                request,
                tab.tab.id if tab and is_from_a_worker else frame,
            )
            with self._changed:
                if not self._left:
                    in_background(partial(_settle, guard, pause))
                    self._held.add(pause)
                    command = None
        finally:
            if command:
                self._connection.send(*command, session)

    def _release(self, pause: CdpPause, failed: bool) -> None:
        with self._changed:
            self._held.discard(pause)
            if failed:
                self._quiet_at = time.monotonic() + _QUIET_SECONDS
            self._changed.notify_all()


def _settle(guard: RequestGuard, pause: CdpPause) -> None:
    try:
        guard.settle(pause)
    except Exception:
        pause.fail()
        raise
