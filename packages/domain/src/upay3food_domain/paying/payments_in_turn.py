"""One browser, several payments, one after another."""

import threading

from upay3food_domain.cards.matching import Match
from upay3food_domain.checkout.browser import Pause
from upay3food_domain.errors import BrowserError, InvalidInput
from upay3food_domain.paying.guard import Guard
from upay3food_domain.web.requests import BrowserRequest


class PaymentsInTurn:
    """The `RequestGuard` of a browser that outlives a payment.

    A page can resend a card form long after its payment has ended, so every placeholder stays held for good.
    Orders are the last guard's.
    """

    reads_pages = gates_orders = True

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._guards: tuple[Guard, ...] = ()
        self._closed = False

    def begin(self, guard: Guard) -> None:
        """Make this the current payment. The one before it must have finished."""
        with self._lock:
            if self._closed:
                raise BrowserError("the browser has closed; launch another")
            if self._guards and not self._guards[-1].events.ended:
                raise InvalidInput("this browser is in the middle of a payment; let that one end first")
            number = guard.placeholder and guard.placeholder.number
            kept = (old for old in self._guards if old.placeholder and old.placeholder.number != number)
            self._guards = (*kept, guard)

    def holds(self, request: BrowserRequest) -> bool:
        *old, current = self._guards or (None,)
        return bool(current and current.holds(request)) or any(_match(each, request) for each in old)

    def settle(self, pause: Pause) -> None:
        self._owner_of(pause).settle(pause)

    def close(self) -> None:
        for guard in self._close():
            guard.close()

    def browser_lost(self) -> None:
        for guard in self._close()[-1:]:
            guard.browser_lost()

    def _owner_of(self, pause: Pause) -> Guard:
        guards = self._guards
        # Oldest first: a relay would pass a retired placeholder on, beside the one that it replaces.
        for guard in guards:
            if (match := _match(guard, pause.request)) and match.is_certain:
                return guard
        # A request that only might hold a number is spared only if its tab is no payment's shop.
        origin = pause.page_origin()
        shops = (
            guard
            for guard in reversed(guards)
            if _match(guard, pause.request) and origin and guard.approval.allows_origin(origin)
        )
        return next(shops, guards[-1])

    def _close(self) -> tuple[Guard, ...]:
        with self._lock:
            self._closed = True
            return self._guards


def _match(guard: Guard | None, request: BrowserRequest) -> Match | None:
    match = guard.placeholder.match(request) if guard and guard.placeholder else Match.NOTHING
    return None if match is Match.NOTHING else match
