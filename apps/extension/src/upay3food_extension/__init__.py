"""The upay3food Chrome extension and its host process."""

__version__ = "0.1.0"
