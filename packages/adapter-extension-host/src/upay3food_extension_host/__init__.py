"""Native messaging for the upay3food extension."""

__version__ = "0.1.0"
