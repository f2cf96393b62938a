"""Interception, live tabs and browser launch over the Chrome DevTools Protocol."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

if TYPE_CHECKING:
    from upay3food_cdp.form_tab import form_tabs
    from upay3food_cdp.installed_browsers import find_browser
    from upay3food_cdp.interception.interceptor import Interceptor
    from upay3food_cdp.launched_browser import LaunchedBrowser
    from upay3food_cdp.rendering import Renderer
    from upay3food_cdp.tabs import read_tabs, watch_tabs

__version__ = "0.1.0"
__all__ = [
    "Interceptor",
    "LaunchedBrowser",
    "Renderer",
    "find_browser",
    "form_tabs",
    "read_tabs",
    "watch_tabs",
]

# Loaded on first use: pychrome brings in requests, which a command that opens no browser need not wait for.
__getattr__ = late_exports(
    __name__,
    {
        ".form_tab": "form_tabs",
        ".installed_browsers": "find_browser",
        ".interception.interceptor": "Interceptor",
        ".launched_browser": "LaunchedBrowser",
        ".rendering": "Renderer",
        ".tabs": "read_tabs watch_tabs",
    },
)
