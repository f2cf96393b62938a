"""The wiring: the only part of this package that names concrete adapters.

Each factory imports its own adapter, so a command loads only those that it uses.
"""

from datetime import UTC, datetime
from pathlib import Path

from dependency_injector import containers, providers

from upay3food.container import browsers, history_files, mcp_clients, pages, paying, storage
from upay3food.settings import load_settings


def _now() -> datetime:
    return datetime.now(UTC)


class Container(containers.DeclarativeContainer):
    """Any provider can be overridden, as in `Container(home=folder)`, and all that depend on it follow."""

    home = providers.Object[Path | None](None)
    settings = providers.Singleton(load_settings, home)
    clock = providers.Object(_now)

    database = providers.ThreadSafeSingleton(storage.database, settings)
    price_book = providers.Factory(storage.price_book, settings, database, clock)
    ledger = providers.Factory(storage.ledger, database)
    journal = providers.Factory(storage.journal, settings, database)
    export_history = providers.Callable(history_files.export_history)
    records_in = providers.Callable(history_files.records_in, clock)

    largest_file = providers.Callable(pages.largest_file)
    saved_page = providers.Callable(pages.saved_page)
    page_to_render = providers.Callable(pages.page_to_render)
    renderer = providers.Factory(pages.renderer)
    open_pages = providers.Callable(pages.open_pages)
    tabs = providers.Factory(pages.tabs)

    browser = providers.Factory(browsers.browser, settings)
    installed_browser = providers.Callable(browsers.installed_browser)
    connection = providers.Factory(browsers.connection)

    relay = providers.Factory(paying.relay, settings)
    payments = providers.Factory(paying.payments, settings, ledger, relay.provider, clock)
    guard = providers.Factory(paying.guard, price_book.provider)
    tool_guard = providers.Factory(paying.tool_guard, price_book.provider)
    buying = providers.Factory(paying.buying, tabs.provider, clock)

    browsing_server = providers.Factory(mcp_clients.browsing_server)
    shops_server = providers.Factory(mcp_clients.shops_server, settings)
