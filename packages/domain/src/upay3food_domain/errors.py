"""The errors that cross a port. A message is one line that names the cause and holds no secret."""


class Upay3foodError(Exception):
    """Something the user can put right. Any other exception is a bug."""


class InvalidInput(Upay3foodError, ValueError):
    """A typed value or a plain dict that cannot be understood."""


class UnreadablePage(Upay3foodError):
    """A file or capture that is not a page, or is past a limit."""


class StorageError(Upay3foodError):
    """The store cannot be opened, read or written. What it held is unchanged."""


class BrowserError(Upay3foodError):
    """The browser cannot be found, started or reached, or has gone."""
