"""Declares the tools of the two servers. No tool approves a purchase, or gives out a key or a card."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from mcp.server.mcpserver import Context, MCPServer
from mcp.types import InputRequiredResult
from pydantic import Field

from upay3food_mcp import answers
from upay3food_mcp.base_server import ApprovalLinks, Server, hints, run_with_deadline
from upay3food_mcp.browsing import Browsing
from upay3food_mcp.history_tools import HistoryTools
from upay3food_mcp.purchase_tools import PurchaseTools
from upay3food_mcp.reading_tools import ReadingTools
from upay3food_mcp.shop_tools import ShopTools
from upay3food_messages import say

_Url = Annotated[str | None, Field(description="A part of the tab's address, if several show a checkout.")]
_Id = Annotated[str, Field(description="As an earlier answer or list_purchases gave it.")]
_Text = Annotated[str, Field(max_length=500)]
_Note = Annotated[_Text, Field(description="Tells the owner what this is for.")]
_Budget = Annotated[_Text | None, Field(description='The most that the user would pay, as "45.90".')]


def browser_server(
    reading: ReadingTools, purchasing: PurchaseTools, history: HistoryTools, browsing: Browsing | None
) -> MCPServer:
    """The server for a guarded browser.

    Without `browsing`, the agent drives the browser with a tool of its own.
    """
    tools = "our_tools" if browsing else "own_tool"
    start, held = say(f"agent.instructions.start.{tools}"), say(f"agent.instructions.held.{tools}")
    server = Server(say("agent.instructions.browser", start=start, held=held), browsing)
    links = ApprovalLinks(purchasing.status)

    @server.tool(title="Start the guarded browser", annotations=hints(changes=True, local=True))
    async def browser() -> answers.Browser:
        """Start the guarded browser, if it is not running. Another server's browsing tool needs it first."""
        return await run_with_deadline(reading.browser)

    @server.tool(title="Read the checkout", annotations=hints())
    async def read_checkout(url: _Url = None) -> answers.Checkout:
        """Read the open checkout's items and total, check that they add up, and compare the price."""
        return await run_with_deadline(reading.checkout, url)

    @server.tool(title="Ask the owner", annotations=hints(changes=True))
    async def request_purchase(
        context: Context[Any, Any], note: _Note = "", url: _Url = None, budget: _Budget = None
    ) -> answers.Purchase | InputRequiredResult:
        """Ask the owner to approve the open checkout, at the total that the page shows. It orders nothing."""
        return await links.request(context, partial(purchasing.request, note, url, budget))

    @server.tool(title="Fill in the card form", annotations=hints(changes=True))
    async def fill_card(purchase_id: _Id) -> answers.Filled:
        """Type a stand-in for the owner's card into an approved purchase's card form. It never submits."""
        return await run_with_deadline(purchasing.fill_card, purchase_id)

    _add_the_shared_tools(server, purchasing.status, purchasing.cancel, history)
    return server


def shop_server(tools: ShopTools, history: HistoryTools) -> MCPServer:
    """The server for a shop that takes orders by tool call."""
    server, links = Server(say("agent.instructions.shop"), tools), ApprovalLinks(tools.status)

    @server.tool(title="Ask the owner again", annotations=hints(changes=True))
    async def request_purchase(
        context: Context[Any, Any], note: _Note = "", budget: _Budget = None
    ) -> answers.Purchase | InputRequiredResult:
        """Ask the owner for the call that was last stopped, even to repeat an order. It orders nothing."""
        return await links.request(context, partial(tools.request, note, budget))

    _add_the_shared_tools(server, tools.status, tools.cancel, history)
    return server


def _add_the_shared_tools(
    server: MCPServer,
    status: Callable[[str, float], answers.Purchase],
    cancel: Callable[[str], answers.Purchase],
    history: HistoryTools,
) -> None:
    @server.tool(title="Follow a purchase", annotations=hints())
    async def purchase_status(
        purchase_id: _Id,
        wait_seconds: Annotated[float, Field(ge=0, description="Wait this long for news, up to 40.")] = 0,
    ) -> answers.Purchase:
        """The owner's answer; after the order, the receipt or what stopped it."""
        return await run_with_deadline(status, purchase_id, wait_seconds)

    @server.tool(title="Withdraw a purchase", annotations=hints(changes=True, destroys=True))
    async def cancel_purchase(purchase_id: _Id) -> answers.Purchase:
        """Withdraw a question or an unused approval. It cannot cancel an order that has gone."""
        return await run_with_deadline(cancel, purchase_id)

    @server.tool(title="List earlier purchases", annotations=hints())
    async def list_purchases(
        text: Annotated[_Text, Field(description="Only those whose shop or items have these words.")] = "",
    ) -> answers.Purchases:
        """The latest purchases and their pages: to carry on after a restart, or to order the usual."""
        return await run_with_deadline(history.purchases, text)

    @server.tool(title="Find the best buy", annotations=hints(local=True))
    async def best_buy(text: _Text) -> answers.Offers:
        """The cheapest order among the menus that the buyer has seen, as for "açaí 500ml até R$ 25"."""
        return await run_with_deadline(history.best_buy, text)

    @server.tool(title="Look up earlier prices", annotations=hints(local=True))
    async def price_history(text: _Text = "") -> answers.History:
        """Earlier carts and prices whose shop, city or items mention the text."""
        return await run_with_deadline(history.prices, text)
