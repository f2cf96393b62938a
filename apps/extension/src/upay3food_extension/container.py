"""The wiring of the host, as a process and inside the extension, and of the installer.

It is plain functions, because dependency-injector is compiled code with no WebAssembly build.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from typing import IO

from upay3food_domain.errors import StorageError
from upay3food_domain.prices.backup.records import Backup, Record
from upay3food_domain.prices.comparison import COMPARISON_DAYS
from upay3food_domain.prices.menus import MENU_HOURS
from upay3food_extension import __version__
from upay3food_extension.installation import Installation
from upay3food_extension.launcher import Launcher
from upay3food_extension.standard_streams import reserve_standard_streams
from upay3food_extension.web_folder import WebFolder, extension_id
from upay3food_extension_host import Host, HostServices, Registration
from upay3food_extension_host.in_process import answer_in_process
from upay3food_html import capture_script, parse_capture
from upay3food_storage_sql import Database, sql_price_book


@dataclass(frozen=True, kw_only=True)
class HostSettings:
    data_folder: Path
    database_url: str = field(repr=False)
    observer_id: str
    comparison_days: int = COMPARISON_DAYS
    menu_hours: int = MENU_HOURS


def serve_host(load_settings: Callable[[], HostSettings]) -> None:
    """Be the native host on this process's standard streams, until the browser closes them."""
    requests, replies = reserve_standard_streams()
    _host(load_settings, rest=Database.rest).serve(requests, replies)


def host_in_process(load_settings: Callable[[], HostSettings]) -> Callable[[str], str]:
    """The same host as a function from a request to its reply, both in JSON."""
    return partial(answer_in_process, _host(load_settings, rest=_empty_the_log))


def installation_in(home: Path, *, host_module: str) -> Installation:
    """The installation in a data folder. `python -m host_module` must call `serve_host`."""
    launcher = Launcher(home, host_module)
    folder = WebFolder(home / "extension", capture_script())
    return Installation(folder, launcher, Registration(launcher.path, extension_id()))


def _host(load_settings: Callable[[], HostSettings], *, rest: Callable[[Database], None]) -> Host:
    def services() -> HostServices:
        settings = load_settings()
        database = Database(settings.database_url)
        price_book = sql_price_book(
            database,
            observer_id=settings.observer_id,
            clock=_now,
            comparison_days=settings.comparison_days,
            menu_hours=settings.menu_hours,
        )
        return HostServices(
            parse_capture=parse_capture,
            read_records=_read_records,
            write_backup=_write_backup,
            price_book=price_book,
            clock=_now,
            rest=partial(rest, database),
            damaged=database.damaged,
            data_folder=settings.data_folder,
            comparison_days=settings.comparison_days,
            menu_hours=settings.menu_hours,
        )

    return Host(services, version=__version__)


def _read_records(file: IO[bytes], now: datetime) -> Iterator[Record]:
    from upay3food_files.importing import records_in

    return records_in(file, now)


def _write_backup(backup: Backup) -> Iterator[str]:
    from upay3food_files.backup_lines import write_lines

    return write_lines(backup, one_record_a_line=True)


def _empty_the_log(database: Database) -> None:
    """The database stays open: reopening SQLite at each request leaks memory under WebAssembly."""
    with suppress(StorageError):
        database.wipe_log()


def _now() -> datetime:
    return datetime.now(UTC)
