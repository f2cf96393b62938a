"""The wiring of the MCP server's browser."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

from upay3food.containers.paying import PayingContainer
from upay3food.paying.buying import guarding_purchases
from upay3food.paying.entry import kept_profile
from upay3food.paying.terminal import shown_address
from upay3food.settings import Settings
from upay3food_cdp.pictures import CdpTabs
from upay3food_domain.money import Money
from upay3food_domain.paying.total_check import Approval
from upay3food_html import capture_script, parse_capture
from upay3food_mcp import Guarded


@contextmanager
def guarded_browser(
    settings: Settings, cdp_url: str | None, launching: dict[str, Any], relay_url: str | None, timeout: float
) -> Iterator[Guarded]:
    """With no `cdp_url` it launches a browser. With no relay, that browser places no order."""
    container, options = PayingContainer(settings=settings), dict(launching)
    profile = kept_profile(container) if options.pop("keep_profile") else None

    def arm(guard: object) -> Any:
        if cdp_url:
            return container.interceptor(cdp_url, guard)
        return container.launched_browser(guard, executable=None, profile=profile, **options)

    with ExitStack() as stack:
        guard: Any
        browser: Any
        if relay_url:
            guard, browser = stack.enter_context(
                guarding_purchases(container, arm, relay_url, timeout=timeout)
            )
        else:
            stack.callback(container.database().close)
            # A gate that has ended fails every order as `not_approved`, whatever its limit was.
            guard = container.order_gate(Approval(max_total=Money(1)), purchase="no relay")
            guard.finish()
            browser = stack.enter_context(arm(guard))
        address = cdp_url or browser.cdp_url
        yield Guarded(
            cdp_url=shown_address(address) or "",
            tabs=CdpTabs(address, capture_script=capture_script(), parse_capture=parse_capture),
            buying=container.buying(guard, address) if relay_url else None,
            has_gone=lambda: guard.lost_browser,
        )
