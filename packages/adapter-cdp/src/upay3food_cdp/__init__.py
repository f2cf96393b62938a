"""Interception, live tabs and browser launch over the Chrome DevTools Protocol."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from upay3food_cdp.installed_browsers import find_browser
    from upay3food_cdp.interception.interceptor import Interceptor
    from upay3food_cdp.launched_browser import LaunchedBrowser
    from upay3food_cdp.rendering import Renderer
    from upay3food_cdp.tabs import read_tabs, watch_tabs

__version__ = "0.1.0"
__all__ = ["Interceptor", "LaunchedBrowser", "Renderer", "find_browser", "read_tabs", "watch_tabs"]

# Loaded on first use: pychrome brings in requests, which a command that opens no browser need not wait for.
_MODULE_OF = {
    "Interceptor": "interception.interceptor",
    "LaunchedBrowser": "launched_browser",
    "Renderer": "rendering",
    "find_browser": "installed_browsers",
    "read_tabs": "tabs",
    "watch_tabs": "tabs",
}


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
