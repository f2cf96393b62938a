"""The host inside the extension. `web/engine/python.js` runs it under Pyodide, and keeps its folder."""

import secrets
from collections.abc import Callable
from pathlib import Path

from upay3food_extension.container import HostSettings, host_in_process


def engine_in(folder: str) -> Callable[[str], str]:
    """A function from a request to its reply, both in JSON."""
    return host_in_process(lambda: _settings_in(Path(folder)))


def _settings_in(folder: Path) -> HostSettings:
    observer = folder / "observer-id"
    if not observer.exists():
        observer.write_text(secrets.token_hex(16), encoding="ascii")
    return HostSettings(
        data_folder=folder,
        database_url=f"sqlite:///{folder / 'upay3food.sqlite3'}",
        observer_id=observer.read_text(encoding="ascii"),
    )
