"""Interception, live tabs and browser launch over the Chrome DevTools Protocol."""

from upay3food_cdp.form_tab import form_tabs
from upay3food_cdp.interception.interceptor import Interceptor
from upay3food_cdp.launch.installed_browsers import find_browser
from upay3food_cdp.launch.launched_browser import LaunchedBrowser
from upay3food_cdp.rendering import Renderer
from upay3food_cdp.tabs import read_tabs, watch_tabs

__version__ = "0.3.0"
__all__ = [
    "Interceptor",
    "LaunchedBrowser",
    "Renderer",
    "find_browser",
    "form_tabs",
    "read_tabs",
    "watch_tabs",
]
