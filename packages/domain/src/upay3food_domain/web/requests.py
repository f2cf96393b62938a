"""A request about to leave a browser, and the answers that it can get."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto


class Cause(Enum):
    """Who started a request."""

    PAGE = auto()
    AGENT = auto()
    """The agent's own script, with no press."""
    UNPRESSED_FORM = auto()
    """A form that navigates with no press, as it does on a reload."""
    ORDER_LINK = auto()
    """The address of a link that places an order, opened with no press."""


@dataclass(frozen=True, slots=True, repr=False)
class BrowserRequest:
    """A request about to leave. `body_complete` is false when part of it is a stream or a file on disk.

    `may_order` is false for one that has been, or will be, paused under another name, as a redirect has.
    `visit` names its tab until the agent sends that tab elsewhere. `follows_a_free_press` is true if that
    tab's last press was a free one.
    """

    method: str
    url: str
    headers: Mapping[str, str] = field(default_factory=dict)
    body: bytes | None = None
    body_complete: bool = True
    is_navigation: bool = False
    may_order: bool = True
    is_beacon: bool = False
    in_top_frame: bool = True
    visit: str = ""
    cause: Cause = Cause.PAGE
    follows_a_free_press: bool = False

    @property
    def writes(self) -> bool:
        return self.method not in ("GET", "HEAD", "OPTIONS")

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
    """The answer to a request that was let go. `status` is None if none came.

    It was `abandoned` if its page moved on to another without waiting.
    """

    status: int | None
    location: str = ""
    body: bytes = b""
    may_have_arrived: bool = True
    abandoned: bool = False
