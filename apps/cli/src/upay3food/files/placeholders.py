"""The placeholders that the kept profile's browser has held. A site may have stored any of them."""

from collections.abc import Iterator
from pathlib import Path

from upay3food_domain.errors import StorageError

# Each one is searched for in every request, and an authorization brings a new one.
_MOST = 20


class KeptPlaceholders:
    """A set of placeholders, stored as one empty file each so that several programs can add at once."""

    def __init__(self, home: Path) -> None:
        self._folder = home / "browser-placeholders"

    def __iter__(self) -> Iterator[str]:
        files = sorted(self._folder.glob("[0-9]*[0-9]"), key=lambda file: file.stat().st_mtime)
        return (file.name for file in files[-_MOST:])

    def add(self, number: str, /) -> None:
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (self._folder / number).touch(mode=0o600)
        except OSError as error:
            raise StorageError("home.unwritable", folder=self._folder, cause=error.strerror) from None
