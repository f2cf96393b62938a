"""The ports through which time and ids come in."""

from collections.abc import Callable
from datetime import datetime
from typing import TypeAlias

Clock: TypeAlias = Callable[[], datetime]
"""Returns the present moment, with a time zone."""

NewId: TypeAlias = Callable[[], str]
"""Returns an id that it has never returned before."""
