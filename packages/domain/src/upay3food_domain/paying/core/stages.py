"""The rows of the table."""

from enum import Enum, auto


class Stage(Enum):
    """What a subject waits for."""

    EXAMINING = auto()
    """A held request, for its origins and what it carries."""
    ASKING = auto()
    """A held request, for the ledger."""
    READING = auto()
    """A held request, for its page."""
    WAITING = auto()
    """A held request, for another one's flight to end."""
    ABOARD = auto()
    """A held request, for its own flight or placing."""
    CLAIMING = auto()
    """A flight, for its place in the ledger, and then for its order's if it carries one. Nothing has left."""
    POSTING = auto()
    """A flight, for the relay."""
    BACKING_OFF = auto()
    """A flight, for its next try."""
    BOOKING = auto()
    """A placing, for its place in the ledger. Nothing has left."""
    WATCHING = auto()
    """A placing, for the shop's answers and its page."""
    PLACED = auto()
    """A placing, for nothing: it has its receipt, and stays to know what belongs to it."""
    TELLING = auto()
    """A notice, for the browser to take the settlement."""
    NOTING = auto()
    """A notice, for the ledger."""
