"""Connecting to a browser over the Chrome DevTools Protocol."""
