"""Which browser to guard: a running one, or one to launch."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from upay3food_domain.web.origins import origin_of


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


def shown_address(cdp_url: str) -> str | None:
    """The path and the query of a hosted browser's address hold its token."""
    origin = origin_of(cdp_url)
    # Nothing answers at the bare origin of Chromium's own socket, but its discovery address does.
    return origin.replace("ws://", "http://") if origin and "/devtools/browser/" in cdp_url else origin
