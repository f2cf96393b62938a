"""The wiring of the two servers: one in front of a browser, and one in front of a shop's own server."""

from collections.abc import Callable
from functools import partial
from typing import Any

from dependency_injector import containers, providers

from upay3food_domain.clock import Clock
from upay3food_domain.prices.price_book import PriceBook
from upay3food_domain.purchases.approver import Approver
from upay3food_domain.purchases.journal import Journal
from upay3food_mcp import server
from upay3food_mcp.browsing import Browsing
from upay3food_mcp.history_tools import HistoryTools
from upay3food_mcp.purchase_tools import PurchaseTools
from upay3food_mcp.reading_tools import ReadingTools
from upay3food_mcp.session import Session
from upay3food_mcp.shop_tools import ShopTools
from upay3food_mcp.visited_pages import VisitedPages
from upay3food_runtime.tool_shop import ToolShop


class Container(containers.DeclarativeContainer):
    """Whoever runs a server gives its dependencies, as in `Container(price_book=…, start=…)`."""

    price_book = providers.Dependency[PriceBook]()
    journal = providers.Dependency[Journal]()
    clock = providers.Dependency[Clock]()
    relay = providers.Object[Callable[[], Approver] | None](None)
    # Starts the guarded browser, or the guard of a shop's tools. It is given the callback for each question.
    start = providers.Dependency[Callable[..., Any]]()

    visited_pages = providers.Singleton(VisitedPages)
    history = providers.Singleton(HistoryTools, price_book.provider, journal.provider, relay, visited_pages)
    start_guard = providers.Factory(partial, start, history.provided.record_question)

    session = providers.Singleton(Session, start_guard, has_relay=providers.Callable(bool, relay))
    reading_tools = providers.Factory(ReadingTools, session, price_book.provider)
    purchase_tools = providers.Factory(PurchaseTools, session)
    browsing = providers.Factory(Browsing, session, purchase_tools, visited_pages)
    browser_server = providers.Factory(server.browser_server, reading_tools, purchase_tools, history)

    shop_origin = providers.Dependency[str]()
    shop_client = providers.Dependency[Any]()
    shop = providers.Singleton(ToolShop, shop_origin, shop_client, start_guard, clock)
    shop_server = providers.Factory(server.shop_server, providers.Factory(ShopTools, shop), history)
