"""The engine, which is the host inside the extension. `web/engine/python.js` runs it in Pyodide."""

import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path

from upay3food_extension import __version__
from upay3food_extension.container import factories
from upay3food_extension_host import Host, HostServices
from upay3food_extension_host.in_process import answer_in_process
from upay3food_storage_sql import Database


def engine_in(folder: str) -> Callable[[str], str]:
    """A function from a request to its reply, both in JSON."""
    return partial(answer_in_process, Host(lambda: _services_in(Path(folder)), version=__version__))


def _services_in(folder: Path) -> HostServices:
    observer = folder / "observer-id"
    if not observer.exists():
        observer.write_text(secrets.token_hex(16), encoding="ascii")
    settings = factories.HostSettings(
        data_folder=folder,
        database_url=f"sqlite:///{folder / 'upay3food.sqlite3'}",
        observer_id=observer.read_text(encoding="ascii"),
    )
    database = Database(settings.database_url, saved_by_caller=True)
    book = factories.price_book(settings, database, factories.now)
    return factories.services(settings, database, book, factories.now)
