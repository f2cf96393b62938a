"""The errors that cross a port. Each is worded in one line that names the cause and holds no secret."""

from upay3food_domain.message import Message


class Upay3foodError(Exception):
    """Something the user can put right. Any other exception is a bug.

    It takes a message's code and figures, and `str()` gives that message's sentence.
    """

    def __init__(self, code: str, /, **figures: object) -> None:
        super().__init__(code)
        self.message = Message(code, **figures)

    def __str__(self) -> str:
        return str(self.message)


class InvalidInput(Upay3foodError, ValueError):
    """A typed value or a plain dict that cannot be understood."""


class UnreadablePage(Upay3foodError):
    """A file or capture that is not a page, or is past a limit."""


class StorageError(Upay3foodError):
    """The store cannot be opened, read or written. What it held is unchanged."""


class BrowserError(Upay3foodError):
    """The browser cannot be found, started or reached, or has gone."""
