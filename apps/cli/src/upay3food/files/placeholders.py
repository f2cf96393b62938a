"""The placeholders that the kept profile's browser has held. A site may have stored any of them."""

from collections.abc import Iterator
from pathlib import Path

from upay3food_domain.errors import StorageError

# Each one is searched for in every request, and an authorization brings a new one.
_MOST = 20


class KeptPlaceholders:
    """An empty file for each, so that several programs can add to them at once."""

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
            raise StorageError(f"{self._folder} cannot be written ({error.strerror}); check it") from None
