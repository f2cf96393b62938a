"""Interception, live tabs and browser launch over the Chrome DevTools Protocol."""

from upay3food_cdp.interception.interceptor import Interceptor
from upay3food_cdp.tabs import read_tabs, watch_tabs

__version__ = "0.2.0"
__all__ = ["Interceptor", "read_tabs", "watch_tabs"]
