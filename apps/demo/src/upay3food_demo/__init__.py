"""A practice shop and card processor on loopback."""

__version__ = "0.1.0"
