"""Saved pages and live captures as upay3food page trees."""

__version__ = "0.1.0"
