"""The wiring of pages and of the price book. The browser adapter is loaded only for a browser."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from dependency_injector import containers, providers

from upay3food.home import observer_id
from upay3food.settings import Settings, load_settings
from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page
from upay3food_html import MAX_BYTES, capture_script, parse_capture, parse_saved_page, prepare_for_rendering
from upay3food_storage_sql import Database, sql_price_book

if TYPE_CHECKING:
    from upay3food_cdp import Renderer


def _tabs(
    cdp_url: str, *, watch: bool, on_unreadable: Callable[[UnreadablePage], None] | None = None
) -> Generator[Page, None, None]:
    from upay3food_cdp import read_tabs, watch_tabs

    pages = watch_tabs if watch else read_tabs
    return pages(
        cdp_url, capture_script=capture_script(), parse_capture=parse_capture, on_unreadable=on_unreadable
    )


def _renderer() -> "Renderer":
    from upay3food_cdp import Renderer

    return Renderer(capture_script=capture_script(), parse_capture=parse_capture)


class ReadingContainer(containers.DeclarativeContainer):
    settings = providers.Dependency(instance_of=Settings)
    clock = providers.Object(lambda: datetime.now(UTC))
    database = providers.Singleton(Database, settings.provided.storage_url.call())
    price_book = providers.Factory(
        sql_price_book,
        database,
        observer_id=providers.Callable(observer_id, settings.provided.home),
        clock=clock,
        comparison_days=settings.provided.comparison_days,
        menu_hours=settings.provided.menu_hours,
    )
    largest_file = providers.Object(MAX_BYTES)
    saved_page = providers.Callable(parse_saved_page)
    page_to_render = providers.Callable(prepare_for_rendering)
    renderer = providers.Factory(_renderer)
    tabs = providers.Callable(_tabs)


@contextmanager
def reading_container(settings: Settings | None = None) -> Iterator[ReadingContainer]:
    """The container on the user's settings, unless given others. Its database is closed afterwards."""
    container = ReadingContainer(settings=settings or load_settings())
    with closing(container.database()):
        yield container
