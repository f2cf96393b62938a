"""The ports between a browser that pauses requests and the rules that settle them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Protocol

from upay3food_domain.reading.page import Page


@dataclass(frozen=True, slots=True)
class Press:
    """One use of an order button. A double click `repeats` it; another that it leads to is a `step`."""

    id: str
    caption: str
    repeats: int = 0
    step: int = 0


@dataclass(frozen=True, slots=True, repr=False)
class BrowserRequest:
    """A request about to leave. `body_complete` is false when part of it is a stream or a file on disk.

    `may_order` is false for one that has been, or will be, paused under another name, as a redirect has.
    """

    method: str
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None
    body_complete: bool = True
    is_navigation: bool = False
    press: Press | None = None
    may_order: bool = True

    def header(self, name: str) -> str | None:
        """The value of a header, given its name in lower case."""
        return next((value for key, value in self.headers.items() if key.lower() == name), None)

    def __repr__(self) -> str:
        # Even the host can hold the placeholder, and only a guard knows which number that is.
        return "BrowserRequest(...)"


@dataclass(frozen=True, slots=True)
class PageResponse:
    """What the page is given in place of the network's answer. A header name may repeat."""

    status: int
    headers: tuple[tuple[str, str], ...] = field(repr=False)
    body: bytes = field(repr=False)


@dataclass(frozen=True, slots=True, repr=False)
class ShopAnswer:
    """The answer to a request that was let go. `status` is None if none came."""

    status: int | None
    location: str = ""
    body: bytes = b""
    may_have_arrived: bool = True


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
