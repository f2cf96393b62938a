"""Factories for a browser, launched or attached to."""

from __future__ import annotations

from contextlib import contextmanager
from typing import TYPE_CHECKING

from upay3food.container.pages import capture_options

if TYPE_CHECKING:
    from collections.abc import Iterator
    from pathlib import Path

    from upay3food.browser_choice import BrowserChoice, OpenBrowser
    from upay3food.settings import Settings
    from upay3food_cdp.protocol.connection import Connection
    from upay3food_runtime.guard import Guard
    from upay3food_runtime.placeholders import BrowserMemory


@contextmanager
def browser(settings: Settings, choice: BrowserChoice, guard: Guard | None) -> Iterator[OpenBrowser]:
    """A browser whose every request and press the guard sees. With none, only old placeholders stop."""
    from upay3food.browser_choice import OpenBrowser
    from upay3food.files.placeholders import KeptPlaceholders
    from upay3food_cdp import Interceptor
    from upay3food_cdp.launch.launched_browser import LaunchedBrowser
    from upay3food_runtime.placeholders import EarlierPlaceholders

    held: BrowserMemory = KeptPlaceholders(settings.home) if choice.keep_profile else set[str]()
    if guard:
        guard.placeholders.remember_in(held)
    if choice.cdp_url is not None:
        with Interceptor.attach(choice.cdp_url, guard, **capture_options()) as interceptor:
            yield OpenBrowser(choice.cdp_url, interceptor.hand_over, held)
        return
    with LaunchedBrowser.start(
        guard,
        executable=choice.executable,
        profile=settings.home / "browser-profile" if choice.keep_profile else None,
        headless=choice.headless,
        cdp_port=choice.cdp_port,
        loopback_only=choice.loopback_only,
        browser_args=choice.browser_args,
        **capture_options(),
    ) as browser:
        if guard is None:
            browser.interceptor.hand_over(EarlierPlaceholders(held))
        yield OpenBrowser(browser.cdp_url, browser.interceptor.hand_over, held)


def installed_browser() -> Path:
    from upay3food_cdp.launch.installed_browsers import find_browser

    return find_browser()


def connection(cdp_url: str) -> Connection:
    from upay3food_cdp.protocol.connection import Connection

    return Connection.open(cdp_url)
