"""The rules and ports of upay3food, on the standard library alone."""

__version__ = "0.1.0"
