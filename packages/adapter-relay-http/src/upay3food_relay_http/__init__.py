"""The HTTP client of a card relay, and its wire models."""

__version__ = "0.1.0"
