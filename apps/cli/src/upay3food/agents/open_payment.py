"""A payment in progress, as the body of a `with` or an `async with` sees it."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable, Iterator

from upay3food_domain.checkout.events import (
    ApprovalNeeded,
    PaymentEvent,
    PaymentOutcome,
    RequestPaused,
    UnapprovedOrder,
)
from upay3food_domain.errors import BrowserError
from upay3food_domain.sent import CardSent
from upay3food_messages import say
from upay3food_runtime.guard import Guard

_POLL_SECONDS = 0.02


class _PaymentView:
    def __init__(self, guard: Guard) -> None:
        self._guard = guard
        self._next_index = 0

    @property
    def card_sent(self) -> CardSent:
        """Whether the card was sent, according to the ledger. It can still be read after the block."""
        return self._guard.card_sent

    @property
    def order_sent(self) -> CardSent:
        """The same for the order. One that the shop rejected does not count."""
        return self._guard.order_sent

    @property
    def events(self) -> tuple[PaymentEvent, ...]:
        """Every event so far."""
        return self._guard.events.so_far()

    def subscribe(self, subscriber: Callable[[PaymentEvent], object]) -> None:
        """Call `subscriber` with every event from the first, on a background thread."""
        self._guard.events.subscribe(subscriber)

    def _next_outcome(self, timeout: float | None) -> PaymentOutcome | None:
        deadline = None if timeout is None else time.monotonic() + timeout
        while True:
            ended = self._guard.events.ended
            event = self._guard.events.at(self._next_index, deadline and max(0, deadline - time.monotonic()))
            if event is None:
                if ended or (self._guard.events.ended and len(self.events) <= self._next_index):
                    raise self._ended_error()
                return None
            self._next_index += 1
            if not isinstance(event, RequestPaused | ApprovalNeeded | UnapprovedOrder):
                return event

    def _ended_error(self) -> BrowserError:
        code = "guard.no_outcome_browser_gone" if self._guard.lost_browser else "guard.no_outcome_ended"
        return BrowserError(code, card=self.card_sent, order=self.order_sent)

    def _timeout_error(self, timeout: float | None) -> TimeoutError:
        return TimeoutError(
            say("guard.no_outcome_in_time", seconds=timeout, card=self.card_sent, order=self.order_sent)
        )


class OpenPayment(_PaymentView):
    """A payment in progress. Iterating yields every event from the first, until the payment ends."""

    def wait(self, timeout: float | None = None) -> PaymentOutcome:
        """The next outcome. Raises `TimeoutError`, or `BrowserError` if the browser has gone."""
        if (outcome := self._next_outcome(timeout)) is None:
            raise self._timeout_error(timeout)
        return outcome

    def __iter__(self) -> Iterator[PaymentEvent]:
        yield from self._guard.events
        if self._guard.lost_browser:
            raise self._ended_error()


class AsyncOpenPayment(_PaymentView):
    """`OpenPayment` for asyncio. Waiting holds no thread, so it can be cancelled and loses no event."""

    async def wait(self, timeout: float | None = None) -> PaymentOutcome:
        """The next outcome. Raises `TimeoutError`, or `BrowserError` if the browser has gone."""
        started = time.monotonic()
        while (outcome := self._next_outcome(0)) is None:
            if timeout is not None and time.monotonic() - started >= timeout:
                raise self._timeout_error(timeout)
            await asyncio.sleep(_POLL_SECONDS)
        return outcome

    async def __aiter__(self) -> AsyncIterator[PaymentEvent]:
        seen, ended = 0, False
        while not ended:
            await asyncio.sleep(_POLL_SECONDS)
            ended = self._guard.events.ended
            for event in self.events[seen:]:
                seen += 1
                yield event
        if self._guard.lost_browser:
            raise self._ended_error()
