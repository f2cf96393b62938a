"""The wiring of the host process and of the installer."""

from collections.abc import Callable
from pathlib import Path

from dependency_injector import containers, providers

from upay3food_extension import __version__
from upay3food_extension.installation import Installation
from upay3food_extension.launcher import Launcher
from upay3food_extension.standard_streams import reserve_standard_streams
from upay3food_extension.web_folder import WebFolder, extension_id
from upay3food_extension.wiring import HostSettings as HostSettings
from upay3food_extension.wiring import desk_for
from upay3food_extension_host import Host, Registration
from upay3food_html import capture_script
from upay3food_storage_sql import Database


class HostContainer(containers.DeclarativeContainer):
    settings = providers.Dependency(HostSettings)
    database = providers.Singleton(Database, settings.provided.database_url)
    desk = providers.Factory(desk_for, settings, database)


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
