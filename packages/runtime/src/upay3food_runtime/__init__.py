"""The threads and timers that run the domain's checkout state machine."""

__version__ = "0.2.0"
__all__: list[str] = []
