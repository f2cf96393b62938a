"""The container of the native host, which is a process that the browser starts."""

from collections.abc import Callable

from dependency_injector import containers, providers

from upay3food_extension import __version__
from upay3food_extension.container import factories
from upay3food_extension.container.factories import HostSettings
from upay3food_extension.standard_streams import reserve_standard_streams
from upay3food_extension_host import Host
from upay3food_storage_sql import Database


class HostContainer(containers.DeclarativeContainer):
    """Any provider can be overridden, and all that depend on it follow."""

    settings = providers.Dependency(instance_of=HostSettings)
    clock = providers.Object(factories.now)
    database = providers.Singleton(Database, settings.provided.database_url)
    price_book = providers.Factory(factories.price_book, settings, database, clock)
    services = providers.Factory(factories.services, settings, database, price_book, clock)


def serve_host(load_settings: Callable[[], HostSettings]) -> None:
    """Answers the browser on this process's standard streams, until it closes them."""
    host = Host(lambda: HostContainer(settings=load_settings()).services(), version=__version__)
    host.serve(*reserve_standard_streams())
