"""The upay3food command, and the entry for Python agents."""

__version__ = "0.1.0"
