"""The ports between a browser that holds presses and requests, and the guard that settles them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Protocol

from upay3food_domain.purchases.terms import Terms
from upay3food_domain.reading.page import Page
from upay3food_domain.web.requests import BrowserRequest, PageResponse, ShopAnswer


@dataclass(frozen=True, slots=True, kw_only=True)
class Press:
    """A press that the lock kept from the page. `key` names its control, across reloads.

    Its caption is known to place an order if it `orders`, and to start a purchase of its own if it `commits`.
    """

    visit: str
    key: str
    caption: str = field(default="", repr=False)
    orders: bool = False
    commits: bool = False
    in_a_dialog: bool = False
    by_the_page: bool = False
    """The page's own script made it."""
    was_on_screen: bool = False
    """Its element was there, under whatever caption, when an earlier press was delivered."""
    follows_a_card: bool = False
    """A card's number has been typed in its tab."""


@dataclass(frozen=True, slots=True, repr=False)
class Survey:
    """What the lock sees in all the frames of a tab. `controls` are the keys of the locked ones.

    It `is_stale` if the cart may have changed since the page showed it: in another tab, before Back, or by an
    update that is still unanswered. `used_a_socket` is about the time since the last delivered press.
    It `is_whole` unless the top page, or a frame that is a checkout, gave no answer.
    """

    at_checkout: bool = True
    controls: frozenset[str] = frozenset()
    errors: frozenset[str] = frozenset()
    site_name: str = field(default="", kw_only=True)
    terms: Terms = field(default_factory=Terms)
    quantities: frozenset[int] = frozenset()
    """The values of its fields that ask how many."""
    is_whole: bool = True
    is_stale: bool = False
    used_a_socket: bool = False


@dataclass(frozen=True, slots=True, repr=False)
class PageViews:
    """The top page now (at `beforeunload`, for its own navigation) and at the last press that it got.

    `now` is None when the page cannot answer, `at_click` when this document has had no such press.
    `after_click` is the page once that press's handlers had run. `earlier` are the tab's steps before,
    the latest first, with None for one that was not captured.
    """

    now: Page | None
    at_click: Page | Callable[[], Page | None] | None = None
    after_click: Page | Callable[[], Page | None] | None = None
    earlier: Iterable[Page | None] = ()

    def at_clicks(self) -> Iterator[Page]:
        """The latest first. One that was given as a function is parsed only now."""
        for view in (self.after_click, self.at_click):
            if page := view() if callable(view) else view:
                yield page


class TabView(Protocol):
    """The tab in which something happened. Any thread may call, and each call may ask the browser."""

    def page_origin(self) -> str | None:
        """The top page's origin at that moment, or None when no page can be found."""

    def views(self) -> PageViews:
        """Read the top page."""

    def at_checkout(self) -> bool: ...

    def survey(self) -> Survey: ...

    def page_after(self) -> tuple[Page, Survey] | None:
        """What the tab shows by now. None while it is on its way to another page."""

    def picture(self) -> bytes | None:
        """A JPEG of the page, if one can be had in a moment."""

    def explain(self, line: str) -> None:
        """Leave a line in the top page's console."""


class Pause(TabView, Protocol):
    """One paused request. Only the first call that settles it counts."""

    @property
    def request(self) -> BrowserRequest: ...

    @property
    def fails_closed(self) -> bool:
        """Whether the request would stay unsent if this process died now."""

    def proceed(self) -> None:
        """Let the request go, untouched."""

    def fail(self) -> None:
        """Fail the request, and return once the browser has been told."""

    def fulfil(self, response: PageResponse) -> bool:
        """Answer the request. If the browser will not take the answer, fail it and return False."""

    def release(self, on_answer: Callable[[ShopAnswer], None]) -> None:
        """Let the request go, untouched and once. `on_answer` must not block."""


class LockedPress(TabView, Protocol):
    """One press that the page has not had. Unless it is delivered, the page never will."""

    @property
    def press(self) -> Press: ...

    def deliver(self) -> bool:
        """Give the page the press. False only if it provably did not get it, as when the control has gone."""


class RequestGuard(Protocol):
    """Decides the fate of every request of a browser."""

    @property
    def reads_pages(self) -> bool:
        """Whether `Pause.views` may be called, so that pages must be watched."""

    def holds(self, request: BrowserRequest) -> bool:
        """Whether the request needs `settle`. It never waits; any other request may go at once."""

    def settle(self, pause: Pause) -> None:
        """See that a held request is settled, now or later."""

    def close(self) -> None:
        """Fail what is held and every later match. Returns once the held requests have been failed."""

    def browser_lost(self) -> None:
        """The connection to the browser has gone."""
