"""What may keep a working host from a browser: the browser's packaging, and settings made in a shell."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from upay3food_domain.errors import BrowserError
from upay3food_domain.finding import Finding


def settings_the_host_cannot_see(home: Path) -> Iterator[Finding]:
    """Each setting that this shell has and a browser will not pass on."""
    for name in ("database_url", "comparison_days", "menu_hours"):
        if os.environ.get(variable := f"UPAY3FOOD_{name.upper()}"):
            cause = f"{variable} is set in this shell, which the extension's host does not see"
            yield Finding("shell", True, cause, f"set {name} in {home / 'settings.toml'} instead")


def advice_on_the_browser(find_browser: Callable[[], Path]) -> Finding:
    """Only advice: the browser that we find need not be the one in which the user loads the extension."""
    try:
        browser = find_browser()
    except BrowserError as error:
        return Finding.of_error("browser", error, ok=True)
    if _is_confined(browser):
        cause = f"{browser} is a Snap or a Flatpak, which cannot start the host"
        return Finding("browser", True, cause, "use a browser installed from a .deb or an .rpm")
    return Finding("browser", True, str(browser))


def _is_confined(browser: Path) -> bool:
    if {"snap", "flatpak"} & {*browser.parts, *browser.resolve().parts}:
        return True
    with contextlib.suppress(OSError), browser.open("rb") as file:
        start = file.read(4096)
        return start.startswith(b"#!") and (b"/snap/bin/" in start or b"flatpak run" in start)
    return False
