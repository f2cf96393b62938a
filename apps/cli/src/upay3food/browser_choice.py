"""Which browser to guard: a running one, or one to launch."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from upay3food_domain.web.origins import origin_of

if TYPE_CHECKING:
    from upay3food_runtime.guard import Guard
    from upay3food_runtime.placeholders import BrowserMemory


@dataclass(frozen=True, kw_only=True)
class BrowserChoice:
    """With no `cdp_url` a browser is launched, as the other fields say."""

    cdp_url: str | None = field(default=None, repr=False)
    headless: bool = False
    cdp_port: int | None = None
    loopback_only: bool = False
    browser_args: Sequence[str] = ()
    keep_profile: bool = False
    executable: str | None = None


@dataclass(frozen=True)
class OpenBrowser:
    """A browser that is being guarded. `held` has every placeholder that a site in it may still know."""

    cdp_url: str = field(repr=False)
    hand_over: Callable[["Guard"], None]
    held: "BrowserMemory" = field(repr=False)


def shown_address(cdp_url: str) -> str | None:
    """The path and the query of a hosted browser's address hold its token."""
    origin = origin_of(cdp_url)
    # Nothing answers at the bare origin of Chromium's own socket, but its discovery address does.
    return origin.replace("ws://", "http://") if origin and "/devtools/browser/" in cdp_url else origin
