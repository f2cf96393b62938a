"""Holding a placeholder: which requests stop, and that each is settled once and in time."""

import contextlib
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator

from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.paying.browser import BrowserRequest, Pause
from upay3food_domain.paying.event_feed import EventFeed
from upay3food_domain.paying.events import RequestFailed, RequestPaused
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.held_request import HeldRequest
from upay3food_domain.paying.matching import HeldPlaceholder, Match, is_spared
from upay3food_domain.paying.origins import origin_of
from upay3food_domain.paying.retries import CardSent
from upay3food_domain.paying.total_check import Approval

DEFAULT_TIMEOUT = 55.0
_LONGEST_TIMEOUT = 3600.0
_SETTLING_SECONDS = 10.0
_CANNOT_RELAY = {
    Match.HEADER: FailureReason.PLACEHOLDER_IN_HEADER,
    Match.PACKED: FailureReason.UNSUPPORTED_ENCODING,
    Match.PARTLY_UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.UNREADABLE: FailureReason.UNREADABLE_BODY,
    Match.ENCRYPTED: FailureReason.ENCRYPTED_CHECKOUT,
}


class PlaceholderGuard(ABC):
    """The `RequestGuard` of one placeholder. A subclass says what becomes of a request that was stopped."""

    def __init__(self, placeholder: HeldPlaceholder, approval: Approval, timeout: float) -> None:
        if not 0 < timeout <= _LONGEST_TIMEOUT:
            raise InvalidInput(f"the timeout must be more than 0 and at most {_LONGEST_TIMEOUT:.0f} seconds")
        self.placeholder = placeholder
        self.approval = approval
        self.events = EventFeed()
        self.lost_browser = False
        self._timeout = timeout
        self._changed = threading.Condition()
        self._held: set[HeldRequest] = set()
        self._reporting_now = 0
        self._closed = False
        self._once = False
        self._last_held: tuple[HeldRequest, ...] | None = None

    @property
    @abstractmethod
    def card_sent(self) -> CardSent: ...

    @abstractmethod
    def _decide(self, held: HeldRequest, objection: FailureReason | None) -> None:
        """Settle the request, or see that it will be. With an `objection` it must be failed."""

    @property
    def reads_pages(self) -> bool:
        return self.approval.checks_total

    def holds(self, request: BrowserRequest) -> bool:
        return self.placeholder.match(request) is not Match.NOTHING

    def settle(self, pause: Pause) -> None:
        held = HeldRequest(pause)
        with self._changed:
            self._held.add(held)
        # A page, a ledger and a relay can all hang, so this thread only keeps the deadline.
        try:
            start_thread(lambda: self._examine(held))
        except RuntimeError:
            self._fail(held, FailureReason.INTERNAL_ERROR, cause="no thread could be started")
        if not held.settled.wait(self._timeout):
            held.timed_out = True
            self._fail(held, FailureReason.TIMEOUT)
            held.settled.wait(_SETTLING_SECONDS)
        with self._changed:
            self._held.discard(held)

    def close(self) -> None:
        with self._changed:
            self._closed = True
            held_now = list(self._held)
        for held in held_now:
            self._fail(held, FailureReason.DETACHED)
        for held in held_now:
            held.settled.wait(_SETTLING_SECONDS)

    def close_at_first_outcome(self) -> None:
        """From the first outcome on no call is made, but one that is in flight still answers its page."""
        self._once = True

    @property
    def is_spent(self) -> bool:
        """Whether that outcome has come, and all that was held then has been settled."""
        return self._last_held is not None and all(held.settled.is_set() for held in self._last_held)

    def browser_lost(self) -> None:
        self.lost_browser = True
        self.close()
        self.events.end()

    def finish(self) -> None:
        """Close, see that all that is known has been reported, and end the events."""
        self.close()
        self.flush()
        self.events.end()

    def flush(self) -> None:
        """Wait until every request that has been settled has also been reported."""
        with self._changed:
            self._changed.wait_for(lambda: self._reporting_now == 0, _SETTLING_SECONDS)
        self.events.flush(_SETTLING_SECONDS)

    def _examine(self, held: HeldRequest) -> None:
        try:
            request = held.pause.request
            held.destination = self._shown(origin_of(request.url))
            match, page_origin = self.placeholder.match(request), held.pause.page_origin()
            held.page_origin = self._shown(page_origin)
            spared = not match.is_certain and is_spared(request, page_origin, self.approval.merchant)
            if spared or match is Match.NOTHING:
                if held.take():
                    held.proceed()
                return
            if held.taken:
                return
            self.events.publish(
                RequestPaused(
                    injection_ref=self.placeholder.injection_ref,
                    destination=held.destination,
                    page_origin=held.page_origin,
                )
            )
            if self._closed:
                self._fail(held, FailureReason.DETACHED)
            else:
                self._decide(held, _CANNOT_RELAY.get(match) or self._objection_to(page_origin))
        except StorageError as error:
            self._fail(held, FailureReason.LEDGER_UNAVAILABLE, cause=self._shown(str(error)))
        except Exception as error:
            # Its message could quote the request, so only its type is told.
            self._fail(held, FailureReason.INTERNAL_ERROR, cause=type(error).__name__)

    def _objection_to(self, page_origin: str | None) -> FailureReason | None:
        if page_origin is None or not page_origin.startswith(("https://", "http://")):
            return FailureReason.PAGE_ORIGIN
        return None if self.approval.allows_origin(page_origin) else FailureReason.MERCHANT_MISMATCH

    def _fail(self, held: HeldRequest, reason: FailureReason, *, cause: str | None = None) -> None:
        with self._reporting():
            if held.take():
                self._note_outcome()
                held.fail()
                self._report_failure(held, reason, cause=cause)

    def _note_outcome(self) -> None:
        """Comes before the page or the ledger is told, since either can set off the next request."""
        with self._changed:
            if self._once and self._last_held is None:
                self._closed, self._last_held = True, tuple(self._held)

    def _report_failure(self, held: HeldRequest, reason: FailureReason, *, cause: str | None = None) -> None:
        self.events.publish(
            RequestFailed(
                injection_ref=self.placeholder.injection_ref,
                destination=held.destination,
                page_origin=held.page_origin,
                reason=reason,
                card_sent=self.card_sent,
                cause=cause or None,
                merchant=self.approval.merchant,
                check=held.check,
                rehearsal=held.rehearsal,
            )
        )

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        """Keeps `finish` from ending the events between a settlement and its report."""
        with self._changed:
            self._reporting_now += 1
        try:
            yield
        finally:
            with self._changed:
                self._reporting_now -= 1
                self._changed.notify_all()

    def _shown(self, text: str | None) -> str | None:
        return None if text is None else self.placeholder.masked(text)


def start_thread(work: Callable[[], None]) -> None:
    """A daemon, so that a relay that never answers cannot keep the process alive."""
    threading.Thread(target=work, name="upay3food-payment", daemon=True).start()
