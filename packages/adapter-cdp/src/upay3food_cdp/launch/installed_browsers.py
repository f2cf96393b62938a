"""Finding the user's Chrome, Chromium, Edge or Brave."""

import os
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from upay3food_domain.errors import BrowserError

_COMMANDS = (
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "microsoft-edge",
    "microsoft-edge-stable",
    "brave-browser",
    "brave",
)
_MACOS_APPS = ("Google Chrome", "Chromium", "Microsoft Edge", "Brave Browser")
_WINDOWS_PROGRAMS = (
    "Google/Chrome/Application/chrome.exe",
    "Chromium/Application/chrome.exe",
    "Microsoft/Edge/Application/msedge.exe",
    "BraveSoftware/Brave-Browser/Application/brave.exe",
)
_WINDOWS_ROOTS = ("LOCALAPPDATA", "PROGRAMFILES", "PROGRAMFILES(X86)")


def find_browser(executable: str | Path | None = None) -> Path:
    """The browser that is named here or in CHROME_PATH, else the first one found on the usual paths."""
    if named := executable or os.environ.get("CHROME_PATH"):
        if found := shutil.which(os.path.expanduser(named)):  # noqa: PTH111 (Path would drop a leading ./)
            return Path(found)
        raise BrowserError("browser.not_a_program", program=named)
    for place in usual_places(sys.platform, os.environ):
        if found := shutil.which(place):
            return Path(found)
    raise BrowserError("browser.not_found")


def usual_places(platform: str, environment: Mapping[str, str]) -> list[str]:
    if platform == "win32":
        roots = [environment[name] for name in _WINDOWS_ROOTS if name in environment]
        return [str(Path(root, program)) for program in _WINDOWS_PROGRAMS for root in roots]
    if platform == "darwin":
        folders = ["/Applications", f"{environment.get('HOME', '')}/Applications"]
        return [f"{folder}/{app}.app/Contents/MacOS/{app}" for app in _MACOS_APPS for folder in folders]
    return list(_COMMANDS)
