"""What may keep a working host from a browser: the browser's packaging, and settings made in a shell."""

import contextlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path

from upay3food_domain.errors import BrowserError
from upay3food_domain.finding import Finding
from upay3food_messages import say


def settings_the_host_cannot_see(home: Path) -> Iterator[Finding]:
    """Each setting that this shell has and a browser will not pass on."""
    for name in ("database_url", "comparison_days", "menu_hours"):
        if os.environ.get(variable := f"UPAY3FOOD_{name.upper()}"):
            fix = say("setup.advice.use_settings_file", name=name, file=home / "settings.toml")
            yield Finding("shell", True, say("setup.advice.shell_setting", variable=variable), fix)


def advice_on_the_browser(find_browser: Callable[[], Path]) -> Finding:
    """Only advice: the browser that we find need not be the one in which the user loads the extension."""
    try:
        browser = find_browser()
    except BrowserError as error:
        return Finding.of_error("browser", error, ok=True)
    if _is_confined(browser):
        cause = say("setup.advice.confined_browser", browser=browser)
        return Finding("browser", True, cause, say("setup.advice.use_packaged_browser"))
    return Finding("browser", True, str(browser))


def _is_confined(browser: Path) -> bool:
    if {"snap", "flatpak"} & {*browser.parts, *browser.resolve().parts}:
        return True
    with contextlib.suppress(OSError), browser.open("rb") as file:
        start = file.read(4096)
        return start.startswith(b"#!") and (b"/snap/bin/" in start or b"flatpak run" in start)
    return False
