"""Guarded purchases, as tools of the Model Context Protocol. `container.py` wires the two servers."""

__version__ = "0.3.0"
__all__: list[str] = []
