"""A request about to leave a browser, and the answers that it can get."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
