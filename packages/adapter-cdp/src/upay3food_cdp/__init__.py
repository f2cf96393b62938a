"""Interception, live tabs and browser launch over the Chrome DevTools Protocol."""

__version__ = "0.1.0"
