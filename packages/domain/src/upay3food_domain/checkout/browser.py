"""The ports between a browser that pauses requests and the rules that settle them."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Protocol

from upay3food_domain.reading.page import Page
from upay3food_domain.web.requests import BrowserRequest, PageResponse, ShopAnswer


@dataclass(frozen=True, slots=True, repr=False)
class PageViews:
    """The top page at the pause (at `beforeunload`, for its own navigation) and at the last click.

    `now` is None when the page cannot answer, `at_click` when no click was seen in this document.
    `after_click` is the page once that click's handlers had run. `earlier` are the tab's steps before,
    the latest first.
    """

    now: Page | None
    at_click: Page | Callable[[], Page | None] | None = None
    after_click: Page | Callable[[], Page | None] | None = None
    earlier: Iterable[Page] = ()

    def at_clicks(self) -> Iterator[Page]:
        """The latest first. One that was given as a function is parsed only now."""
        for view in (self.after_click, self.at_click):
            if page := view() if callable(view) else view:
                yield page


class Pause(Protocol):
    """One paused request. Only the first call that settles it counts; any thread may call."""

    @property
    def request(self) -> BrowserRequest: ...

    def page_origin(self) -> str | None:
        """The top page's origin, or None when no page can be found. May ask the browser."""

    def views(self) -> PageViews:
        """Read the top page."""

    def proceed(self) -> None:
        """Let the request go, untouched."""

    def fail(self) -> None:
        """Fail the request, and return once the browser has been told."""

    def fulfil(self, response: PageResponse) -> bool:
        """Answer the request. If the browser will not take the answer, fail it and return False."""

    def release(self) -> bool:
        """Let the request go, untouched, and watch for its answer. False if the page had given it up."""

    def answer(self, timeout: float) -> ShopAnswer:
        """Wait for the answer to a released request. The page gets it unchanged."""

    def page_after(self) -> Page | None:
        """What the tab shows since the release. None while it is on its way to another page."""

    def picture(self) -> bytes | None:
        """A JPEG of the tab, if one can be had in a moment."""

    def explain(self, line: str) -> None:
        """Leave a line in the top page's console."""


class RequestGuard(Protocol):
    """Decides the fate of every request of a browser. With a true `gates_orders` it hears of presses."""

    @property
    def reads_pages(self) -> bool:
        """Whether `Pause.views` may be called, so that pages must be watched for clicks and unloads."""

    def holds(self, request: BrowserRequest) -> bool:
        """Whether the request needs `settle`. Pure, and linear in the request; any other may go at once."""

    def settle(self, pause: Pause) -> None:
        """Settle a held request, whatever happens. Blocks, so each call needs a thread of its own."""

    def close(self) -> None:
        """Fail what is held and every later match. Returns once the held requests have been failed."""

    def browser_lost(self) -> None:
        """The connection to the browser has gone."""
