"""The threads and timers that run the domain's checkout state machine."""

from upay3food_runtime.pool import in_background

__version__ = "0.2.0"
__all__ = ["in_background"]
