"""The user's data folder, and the values that are made once and kept there."""

import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from upay3food_domain.errors import StorageError


def default_home() -> Path:
    if named := os.environ.get("UPAY3FOOD_HOME"):
        return Path(named).expanduser().absolute()
    import platformdirs

    return platformdirs.user_data_path("upay3food", appauthor=False)


def stored_secret(path: Path) -> str:
    """The random value in this private file, made on first use. Racing processes all get the same one."""
    try:
        if not path.exists():
            _create(path, secrets.token_hex(32))
        value = path.read_text(encoding="utf-8-sig", errors="replace").strip()
    except OSError as error:
        raise StorageError("home.file_unusable", path=path, cause=error.strerror) from None
    if not value:
        raise StorageError("home.file_empty", path=path)
    return value


def observer_id(home: Path) -> str:
    """A random id that tells this installation's carts from another's, and says nothing of the user."""
    return stored_secret(home / "observer-id")[:32]


@contextmanager
def scratch_folder(home: Path) -> Iterator[Path]:
    """A temporary folder inside the data folder.

    The system's is shared with other users, and `npx` runs programs that it finds in parent folders.
    """
    try:
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        scratch = tempfile.TemporaryDirectory(prefix="scratch-", dir=home, ignore_cleanup_errors=True)
    except OSError as error:
        raise StorageError("home.unwritable", folder=home, cause=error.strerror) from None
    with scratch as folder:
        yield Path(folder)


def _create(path: Path, value: str) -> None:
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w", encoding="ascii") as file:
            file.write(value + "\n")
            file.flush()
            os.fsync(descriptor)
        # A link appears whole and never replaces a file, so the first process wins.
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        Path(draft).unlink()
