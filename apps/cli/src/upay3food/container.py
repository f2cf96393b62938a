"""The wiring: the only module of this package that names concrete adapters.

Each is imported by the function that makes it, so a command loads only those that it uses.
"""

from __future__ import annotations

import uuid
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any

from dependency_injector import providers

import upay3food_html
from upay3food.home import observer_id
from upay3food.settings import Settings, load_settings

if TYPE_CHECKING:
    from collections.abc import Callable, Generator, Iterator
    from pathlib import Path

    from upay3food.browser_choice import BrowserChoice, OpenBrowser
    from upay3food_cdp import Renderer
    from upay3food_cdp.connection import Connection
    from upay3food_cdp.pictures import CdpTabs
    from upay3food_domain import Ledger, PriceBook
    from upay3food_domain.checkout.payment import Payment
    from upay3food_domain.checkout.payment_factory import PaymentFactory
    from upay3food_domain.checkout.tool_calls.shop_address import ShopAddress
    from upay3food_domain.clock import Clock
    from upay3food_domain.purchases.journal import Journal
    from upay3food_domain.reading.page import Page
    from upay3food_mcp_client import McpClient
    from upay3food_relay_http import HttpApprovals
    from upay3food_runtime.buying import Buying
    from upay3food_runtime.guard import Guard
    from upay3food_runtime.placeholders import BrowserMemory
    from upay3food_runtime.tool_guard import ToolGuard
    from upay3food_storage_sql import Database


class Container:
    """Any provider can be overridden, and all that depend on it follow.

    It is no `DeclarativeContainer`, whose module imports FastAPI for a feature that we do not use.
    """

    def __init__(self, home: Path | None = None) -> None:
        self.settings = settings = providers.Singleton(load_settings, home)
        self.clock = clock = providers.Object(_now)
        self.database = providers.ThreadSafeSingleton(_database, settings)
        self.price_book = providers.Factory(_price_book, settings, self.database, clock)
        self.ledger = providers.Factory(_ledger, self.database)

        self.largest_file = providers.Object(upay3food_html.MAX_BYTES)
        self.saved_page = providers.Callable(_saved_page)
        self.page_to_render = providers.Callable(_page_to_render)
        self.renderer = providers.Factory(_renderer)
        self.open_pages = providers.Callable(_open_pages)
        self.tabs = providers.Factory(_tabs)
        self.browser = providers.Factory(_browser, settings)
        self.installed_browser = providers.Callable(_installed_browser)
        self.connection = providers.Factory(_connection)

        self.relay = providers.Factory(_relay, settings)
        self.payments = providers.Factory(_payments, settings, self.ledger, self.relay.provider, clock)
        self.guard = providers.Factory(_guard, self.price_book.provider)
        self.buying = providers.Factory(_buying, self.tabs.provider, clock)

        self.journal = providers.Factory(_journal, settings, self.database)
        self.tool_guard = providers.Factory(_tool_guard, self.price_book.provider)
        self.browsing_server = providers.Factory(_browsing_server)
        self.shops_server = providers.Factory(_shops_server, settings)


def _now() -> datetime:
    return datetime.now(UTC)


def _database(settings: Settings) -> Database:
    from upay3food_storage_sql import Database

    return Database(settings.storage_url())


def _price_book(settings: Settings, database: Database, clock: Clock) -> PriceBook:
    from upay3food_storage_sql import sql_price_book

    return sql_price_book(
        database,
        observer_id=observer_id(settings.home),
        clock=clock,
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )


def _ledger(database: Database) -> Ledger:
    from upay3food_storage_sql import SqlLedger

    return SqlLedger(database)


def _saved_page(data: bytes, **known: Any) -> Page:
    return upay3food_html.parse_saved_page(data, **known)


def _page_to_render(data: bytes, **known: Any) -> upay3food_html.SavedPage:
    return upay3food_html.prepare_for_rendering(data, **known)


def _capturing() -> dict[str, Any]:
    return {"capture_script": upay3food_html.capture_script(), "parse_capture": upay3food_html.parse_capture}


def _renderer() -> Renderer:
    from upay3food_cdp import Renderer

    return Renderer(**_capturing())


def _open_pages(cdp_url: str, *, watch: bool, **options: Any) -> Generator[Page, None, None]:
    from upay3food_cdp import read_tabs, watch_tabs

    return (watch_tabs if watch else read_tabs)(cdp_url, **options, **_capturing())


def _tabs(cdp_url: str) -> CdpTabs:
    from upay3food_cdp.pictures import CdpTabs

    return CdpTabs(cdp_url, **_capturing())


@contextmanager
def _browser(settings: Settings, choice: BrowserChoice, guard: Guard | None) -> Iterator[OpenBrowser]:
    """A browser whose every request and press the guard sees. With none, only old placeholders stop."""
    from upay3food.browser_choice import OpenBrowser
    from upay3food.files.placeholders import KeptPlaceholders
    from upay3food_cdp import Interceptor, LaunchedBrowser
    from upay3food_runtime.placeholders import EarlierPlaceholders

    held: BrowserMemory = KeptPlaceholders(settings.home) if choice.keep_profile else set[str]()
    if guard:
        guard.cards.remember_in(held)
    if choice.cdp_url is not None:
        with Interceptor.attach(choice.cdp_url, guard, **_capturing()) as interceptor:
            yield OpenBrowser(choice.cdp_url, interceptor.hand_over, held)
        return
    with LaunchedBrowser.start(
        guard,
        executable=choice.executable,
        profile=settings.home / "browser-profile" if choice.keep_profile else None,
        headless=choice.headless,
        cdp_port=choice.cdp_port,
        loopback_only=choice.loopback_only,
        browser_args=choice.browser_args,
        **_capturing(),
    ) as browser:
        if guard is None:
            browser.interceptor.hand_over(EarlierPlaceholders(held))
        yield OpenBrowser(browser.cdp_url, browser.interceptor.hand_over, held)


def _installed_browser() -> Path:
    from upay3food_cdp import find_browser

    return find_browser()


def _connection(cdp_url: str) -> Connection:
    from upay3food_cdp.connection import Connection

    return Connection.open(cdp_url)


def _relay(settings: Settings, url: str, *, api_key: str | None = None, **options: Any) -> HttpApprovals:
    from upay3food_relay_http import HttpApprovals

    return HttpApprovals(url, api_key=api_key or settings.agents_key(), **options)


def _payments(
    settings: Settings, ledger: Ledger, relay_at: Callable[..., HttpApprovals], clock: Clock
) -> PaymentFactory:
    from upay3food.files.platforms import load_platforms
    from upay3food.sentences.advice import console_line
    from upay3food.sentences.refusals import advice_on
    from upay3food_domain.checkout.payment_factory import PaymentFactory

    return PaymentFactory(
        ledger=ledger,
        key_secret=settings.ledger_key,
        usual_placeholder=settings.usual_placeholder,
        relay_at=relay_at,
        clock=clock,
        new_id=lambda: uuid.uuid4().hex,
        platforms=load_platforms(settings.home),
        explain=console_line,
        advice_on=advice_on,
    )


def _guard(price_book: Callable[[], PriceBook], payment: Payment, *, once: bool = False) -> Guard:
    from upay3food_runtime.guard import Guard
    from upay3food_runtime.guarding import guard_of

    return guard_of(Guard, price_book, payment, once=once)


def _buying(tabs_at: Callable[[str], CdpTabs], clock: Clock, guard: Guard, cdp_url: str) -> Buying:
    from upay3food_runtime.buying import Buying

    return Buying(guard, tabs_at(cdp_url), clock)


def _journal(settings: Settings, database: Database) -> Journal:
    from upay3food_domain.purchases.journal import Journal
    from upay3food_storage_sql import SqlNoteStore

    return Journal(SqlNoteStore(database), observer_id(settings.home))


def _tool_guard(price_book: Callable[[], PriceBook], payment: Payment) -> ToolGuard:
    from upay3food_runtime.guarding import guard_of
    from upay3food_runtime.tool_guard import ToolGuard

    return guard_of(ToolGuard, price_book, payment)


def _browsing_server(command: list[str], cdp_url: str, folder: Path) -> McpClient:
    """A hosted browser's address holds its token, so it stays off the command line."""
    from upay3food_mcp_client import McpClient

    return McpClient.of_command(
        "the browsing server",
        command,
        env={"PLAYWRIGHT_MCP_CDP_ENDPOINT": cdp_url},
        hidden=["PLAYWRIGHT_MCP_"],
        cwd=folder,
        seconds=40,
        largest=20_000_000,
    )


def _shops_server(settings: Settings, shop: ShopAddress) -> McpClient:
    from upay3food_mcp_client import McpClient

    if shop.url:
        return McpClient.at_url("the shop", shop.url, logins=settings.home / "shop-logins")
    return McpClient.of_command("the shop", shop.command)
