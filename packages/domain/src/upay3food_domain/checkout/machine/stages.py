"""The states of the machine's subjects."""

from enum import Enum, auto


class Stage(Enum):
    """The state of a subject: a held press or request, a card call, an order attempt or a notice."""

    NEW = auto()
    DONE = auto()

    # A press or a request that is held.
    EXAMINING = auto()
    """Its facts are being worked out."""
    READING = auto()
    """Its page is being read."""
    QUEUED = auto()
    """It waits for the outcome of an earlier press, request or card call of this guard."""
    ASKING = auto()
    """The approver is being asked for its purchase."""
    AWAITING_OWNER = auto()
    BOOKING = auto()
    """Its order is being claimed in the ledger and at the approver. Nothing has been sent."""
    CLAIMING = auto()
    """Its card call is being claimed in the ledger. Nothing has been sent."""
    WITHDRAWING = auto()
    """It has been failed, and its claim will be undone once that has been written."""
    LEDGER_BUSY = auto()
    """It waits for another process's card call to end."""
    IN_CALL = auto()
    """It waits for the relay's answer to its card call."""

    # A card call.
    CALLING = auto()
    BACKING_OFF = auto()

    # An order attempt.
    WATCHING = auto()
    """A press was delivered, and the shop's responses and page are being watched."""
    OPEN = auto()
    """It has been reported as possibly ordered. A later step or a late response may still come."""
    CONFIRMED = auto()
    """The shop has shown its confirmation, so no later step is allowed."""
    NOT_PLACED = auto()
    """It placed no order. It is kept so that the page's retries are recognised."""

    # A notice.
    ANSWERING = auto()
    """The browser is being told to fulfil or fail a request."""
    RECORDING = auto()
    """The ledger and the approver are being updated."""

    # An order that nobody approved.
    REPORTING = auto()
    """The approver is being told of it, or asked whether it has been resolved."""
    PAUSED = auto()
    """It is unresolved, and the approver will be asked again."""
