"""The server's one browser: started at first need, started again on request, and ended with the server."""

import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass

from upay3food_domain.checkout.checkout_tab import Tabs
from upay3food_domain.errors import BrowserError, Upay3foodError
from upay3food_domain.purchases.purchase import PurchaseState
from upay3food_runtime.action_result import ActionResultReader
from upay3food_runtime.browser_purchases import BrowserPurchases
from upay3food_runtime.purchase_tracker import PurchaseStatus


class NoRelay(Upay3foodError):
    def __init__(self) -> None:
        super().__init__("agent.no_relay")


@dataclass(frozen=True, slots=True)
class BrowserUnderGuard:
    """A running browser and its guard. `buying` is None if there is no relay."""

    cdp_url: str
    tabs: Tabs
    buying: BrowserPurchases | None
    action_results: ActionResultReader
    has_gone: Callable[[], bool]


class Session:
    """Owns the server's browser. It is thread-safe."""

    def __init__(
        self, start: Callable[[], AbstractContextManager[BrowserUnderGuard]], *, has_relay: bool
    ) -> None:
        self._start, self.has_relay = start, has_relay
        self._lock, self._running = threading.Lock(), ExitStack()
        self._guarded: BrowserUnderGuard | None = None
        self._closed = False
        self.known_approved: set[str] = set()

    def browser(self, *, restart: bool = False) -> BrowserUnderGuard:
        """The browser, started if need be.

        One that has closed lost its cart, so only `restart` replaces it.
        """
        guarded = self._started(restart)
        if guarded.has_gone():
            raise BrowserError("agent.browser_closed")
        return guarded

    def buying(self, *, needs_browser: bool) -> BrowserPurchases:
        """The purchase operations.

        The relay keeps purchases, so some of them work after the browser has closed.
        """
        if self.has_relay and (buying := (self.browser() if needs_browser else self._started(False)).buying):
            return buying
        raise NoRelay

    def note_as_reported(self, status: PurchaseStatus) -> None:
        """Remember that the model has seen this status, so that its next action does not report it again."""
        if status.state is PurchaseState.APPROVED:
            self.known_approved.add(status.purchase_id)
        if self._guarded:
            self._guarded.action_results.skip(status.purchase_id)

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._running.close()

    def _started(self, restart: bool) -> BrowserUnderGuard:
        with self._lock:
            if self._closed:
                raise BrowserError("agent.stopping")
            if self._guarded is None or (restart and self._guarded.has_gone()):
                self._running.close()
                self._guarded = self._running.enter_context(self._start())
            return self._guarded
