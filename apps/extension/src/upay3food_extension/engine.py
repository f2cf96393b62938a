"""The host inside the extension. `web/engine/python.js` runs it under Pyodide, and keeps its folder."""

import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from upay3food_domain.errors import StorageError
from upay3food_extension import __version__
from upay3food_extension.wiring import HostSettings, desk_for
from upay3food_extension_host import Desk, Host
from upay3food_extension_host.in_process import answer_in_process
from upay3food_storage_sql import Database


def engine_in(folder: str) -> Callable[[str], str]:
    """A function from a request to its reply, both in JSON."""
    host = Host(lambda: _desk_in(Path(folder)), version=__version__)
    return lambda request: answer_in_process(host, request)


def _desk_in(folder: Path) -> Desk:
    observer = folder / "observer-id"
    if not observer.exists():
        observer.write_text(secrets.token_hex(16), encoding="ascii")
    settings = HostSettings(
        data_folder=folder,
        database_url=f"sqlite:///{folder / 'upay3food.sqlite3'}",
        observer_id=observer.read_text(encoding="ascii"),
    )
    database = Database(settings.database_url)

    def rest() -> None:
        """Only empties the log: reopening SQLite at each request leaks memory under WebAssembly."""
        with suppress(StorageError):
            database.wipe_log()

    return replace(desk_for(settings, database), rest=rest)
