"""The ports between a browser that holds presses and requests, and the guard that settles them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from upay3food_domain.purchases.terms import Terms
from upay3food_domain.reading.page import Page
from upay3food_domain.web.requests import BrowserRequest, PageResponse, ShopAnswer


@dataclass(frozen=True, slots=True, kw_only=True)
class Press:
    """A click, tap or key press that the lock stopped before the page got it."""

    visit: str
    """Identifies its tab, together with the windows that the tab opened."""
    key: str
    """Identifies its control, also after a reload."""
    caption: str = field(default="", repr=False)
    orders: bool = False
    """Its caption is known to place an order."""
    commits: bool = False
    """Its caption starts a purchase of its own, as "Buy now" does."""
    in_a_dialog: bool = False
    by_the_page: bool = False
    """It was made by the page's own script."""
    was_on_screen: bool = False
    """Its element was already there, perhaps with another caption, when an earlier press was delivered."""
    follows_a_card: bool = False
    """A card number has been typed in its tab."""


@dataclass(frozen=True, slots=True, repr=False)
class Survey:
    """The controls, errors and choices that the lock sees in all the frames of a tab."""

    at_checkout: bool = True
    controls: frozenset[str] = frozenset()
    """The keys of the locked controls."""
    errors: frozenset[str] = frozenset()
    site_name: str = field(default="", kw_only=True)
    terms: Terms = field(default_factory=Terms)
    quantities: frozenset[int] = frozenset()
    """The values of the quantity fields."""
    is_whole: bool = True
    """False if the top page, or a frame that is a checkout, did not answer."""
    is_stale: bool = False
    """The cart may have changed since it was shown: in another tab, before Back, or by a pending update."""
    used_a_socket: bool = False
    """The page has written to a WebSocket since the last delivered press."""


@dataclass(frozen=True, slots=True, repr=False)
class PageViews:
    """Captures of a tab's top page, now and at earlier moments."""

    now: Page | None
    """None if the page cannot answer. During its own navigation, this is the page at `beforeunload`."""
    at_click: Page | Callable[[], Page | None] | None = None
    """The page at the last press that it got. None if this document has had none."""
    after_click: Page | Callable[[], Page | None] | None = None
    """The page just after that press's handlers ran."""
    earlier: Iterable[Page | None] = ()
    """The tab's earlier checkout steps, the latest first, with None for one that was not captured."""

    def at_clicks(self) -> Iterator[Page]:
        """The captures around the last press, the latest first.

        One given as a function is parsed only now.
        """
        for view in (self.after_click, self.at_click):
            if page := view() if callable(view) else view:
                yield page


class TabView(Protocol):
    """The tab of a press or a request. Its methods may be called from any thread, and may block."""

    def page_origin(self) -> str | None:
        """The top page's origin at that moment, or None when no page can be found."""

    def views(self) -> PageViews:
        """Capture the top page."""

    def at_checkout(self) -> bool: ...

    def survey(self) -> Survey: ...

    def page_after(self) -> tuple[Page, Survey] | None:
        """What the tab shows now, or None while it is navigating."""

    def picture(self) -> bytes | None:
        """A JPEG of the page, or None if it cannot be taken quickly."""

    def explain(self, line: str) -> None:
        """Write a line to the top page's console."""


class Pause(TabView, Protocol):
    """A paused request. It is settled by `proceed`, `fail`, `fulfil` or `release`, whichever comes first."""

    @property
    def request(self) -> BrowserRequest: ...

    @property
    def fails_closed(self) -> bool:
        """Whether the request would stay unsent if this process died now."""

    def proceed(self) -> None:
        """Send the request unchanged, and ignore its response."""

    def fail(self) -> None:
        """Fail the request, and return once the browser has been told."""

    def fulfil(self, response: PageResponse) -> bool:
        """Answer the request. If the browser will not take the answer, fail it and return False."""

    def release(self, on_answer: Callable[[ShopAnswer], None]) -> None:
        """Send the request unchanged, and only once. `on_answer` gets its response, and must not block."""


class LockedPress(TabView, Protocol):
    """A press that the lock is holding. The page gets it only through `deliver`."""

    @property
    def press(self) -> Press: ...

    def deliver(self) -> bool:
        """Give the page the press. False only if it provably did not get it, as when the control has gone."""


class RequestGuard(Protocol):
    """Decides which of a browser's requests may be sent."""

    @property
    def reads_pages(self) -> bool:
        """Whether `Pause.views` may be called, so that pages must be watched."""

    def holds(self, request: BrowserRequest) -> bool:
        """Whether the request must be given to `settle`.

        If not, it may be sent at once. This never blocks.
        """

    def settle(self, pause: Pause) -> None:
        """Take a held request, and settle it now or later."""

    def close(self) -> None:
        """Fail the requests that are held, and all that would be held later.

        Returns once the first are failed.
        """

    def browser_lost(self) -> None:
        """The connection to the browser has gone."""
