"""The wiring of the host process and of the installer: the only module here that names adapters."""

import uuid
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path

from dependency_injector import containers, providers

from upay3food_domain.prices.price_book import PriceBook
from upay3food_extension import __version__
from upay3food_extension.installation import Installation
from upay3food_extension.launcher import Launcher
from upay3food_extension.standard_streams import reserve_standard_streams
from upay3food_extension.web_folder import WebFolder, extension_id
from upay3food_extension_host import Desk, Host, Registration
from upay3food_html import capture_script, parse_capture
from upay3food_storage_sql import Database, SqlMenuStore, SqlObservationStore


@dataclass(frozen=True, kw_only=True)
class HostSettings:
    data_folder: Path
    database_url: str = field(repr=False)
    observer_id: str
    comparison_days: int = 7
    menu_hours: int = 24


class HostContainer(containers.DeclarativeContainer):
    settings = providers.Dependency(HostSettings)
    clock = providers.Object(lambda: datetime.now(UTC))
    database = providers.Singleton(Database, settings.provided.database_url)
    price_book = providers.Factory(
        PriceBook,
        observations=providers.Factory(SqlObservationStore, database),
        menus=providers.Factory(SqlMenuStore, database),
        observer_id=settings.provided.observer_id,
        clock=clock,
        new_id=lambda: str(uuid.uuid4()),
        comparison_days=settings.provided.comparison_days,
        menu_hours=settings.provided.menu_hours,
    )
    desk = providers.Factory(
        Desk,
        parse_capture=parse_capture,
        price_book=price_book,
        clock=clock,
        data_folder=settings.provided.data_folder,
        comparison_days=settings.provided.comparison_days,
        menu_hours=settings.provided.menu_hours,
    )


def serve_host(load_settings: Callable[[], HostSettings]) -> None:
    """Be the native host on this process's standard streams, until the browser closes them."""
    requests, replies = reserve_standard_streams()
    host = Host(lambda: HostContainer(settings=load_settings()).desk(), version=__version__)
    host.serve(requests, replies)


def installation_in(home: Path, *, host_module: str) -> Installation:
    """The installation in a data folder. `python -m host_module` must call `serve_host`."""
    launcher = Launcher(home, host_module)
    folder = WebFolder(home / "extension", capture_script())
    return Installation(folder, launcher, Registration(launcher.path, extension_id()))
