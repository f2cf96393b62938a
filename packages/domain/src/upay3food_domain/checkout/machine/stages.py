"""The states of the machine's subjects."""

from enum import Enum, auto


class Stage(Enum):
    """What a subject waits for."""

    NEW = auto()
    DONE = auto()

    # A press or a request that is held.
    EXAMINING = auto()
    """For what it is, and where it comes from."""
    READING = auto()
    """For its page."""
    QUEUED = auto()
    """For an earlier press, request or card of this guard to have its outcome."""
    ASKING = auto()
    """For the approver to name its purchase."""
    AWAITING_OWNER = auto()
    BOOKING = auto()
    """For its order's place in the ledger and at the approver. Nothing has left."""
    CLAIMING = auto()
    """For its card's place in the ledger. Nothing has left."""
    WITHDRAWING = auto()
    """It has been failed, and waits for its claim to be written, to take it back."""
    LEDGER_BUSY = auto()
    """For another process's card call to end."""
    IN_CALL = auto()
    """For the relay's answer to its card call."""

    # A card call.
    CALLING = auto()
    BACKING_OFF = auto()

    # An order attempt.
    WATCHING = auto()
    """For the shop's answers and its page, after a delivered press."""
    OPEN = auto()
    """For a later step or late news. It may have ordered, and that has been reported."""
    CONFIRMED = auto()
    """For nothing: the shop's confirmation has ended the pass."""
    FREED = auto()
    """For nothing: it placed no order. It stays so that the page's retries are known."""

    # A notice.
    ANSWERING = auto()
    """For the browser to take a request's failure or answer."""
    RECORDING = auto()
    """For the ledger and the approver."""

    # An order that nobody approved.
    REPORTING = auto()
    """For the approver to take the report, or to say whether it has been resolved."""
    PAUSED = auto()
    """For the time to ask again."""
