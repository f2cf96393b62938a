"""The tools, as the protocol sees them. None approves, and none gives a key or a card."""

from collections.abc import Callable
from contextlib import suppress
from typing import Annotated, Any, TypeVar, TypeVarTuple

import anyio
from mcp import MCPError
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import ElicitRequest, ElicitRequestURLParams, InputRequiredResult, ToolAnnotations
from mcp.types.version import MODERN_PROTOCOL_VERSIONS
from pydantic import Field

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.prices.price_book import PriceBook
from upay3food_mcp import __version__, answers, next_steps
from upay3food_mcp.purchase_tools import PurchaseTools
from upay3food_mcp.reading_tools import ReadingTools
from upay3food_mcp.session import Session

# Many clients give a call 60 seconds.
_ANSWER_SECONDS = 48.0
_LINK_SECONDS = 20.0
_TOO_SLOW = "Not done yet (slow): the browser or the relay is slow to answer. It is safe to call this again."
_Url = Annotated[str | None, Field(description="A part of the tab's address, if several show a checkout.")]
_Id = Annotated[str, Field(description="As request_purchase gave it.")]
_Text = Annotated[str, Field(max_length=500)]
_Answer = TypeVar("_Answer")
_Given = TypeVarTuple("_Given")


def mcp_server(session: Session, price_book: Callable[[], PriceBook]) -> MCPServer:
    server = MCPServer(
        "upay3food", instructions=next_steps.INSTRUCTIONS, version=__version__, log_level="WARNING"
    )
    looking, purchasing = ReadingTools(session, price_book), PurchaseTools(session)
    offered: set[str] = set()

    @server.tool(title="Start the guarded browser", annotations=_hints(changes=True, local=True))
    async def browser() -> answers.Browser:
        """Start the guarded browser, if it is not running. Call this before your browsing tool."""
        return await _in_time(looking.browser)

    @server.tool(title="Read the checkout", annotations=_hints())
    async def read_checkout(url: _Url = None) -> answers.Checkout:
        """Read the open checkout's items and total, check that they add up, and compare the price."""
        return await _in_time(looking.checkout, url)

    @server.tool(title="Ask the owner", annotations=_hints(changes=True))
    async def request_purchase(
        context: Context[Any, Any],
        note: Annotated[_Text, Field(description="Tells the owner what this is for.")] = "",
        url: _Url = None,
        budget: Annotated[
            _Text | None, Field(description='The most that the user would pay, as "45.90".')
        ] = None,
    ) -> answers.Purchase | InputRequiredResult:
        """Ask the owner to approve the open checkout, at the total that the page shows. It orders nothing."""
        if context.request_state:
            # The client is back from showing the link. Asking anew could reopen what she has just denied.
            return await _in_time(purchasing.status, context.request_state, 0)
        deadline = anyio.current_time() + _ANSWER_SECONDS
        purchase = await _in_time(purchasing.request, note, url, budget)
        if purchase.state != "asked" or purchase.purchase_id in offered:
            return purchase
        offered.add(purchase.purchase_id)
        return await _offer_the_link(context, purchase, deadline) or purchase

    @server.tool(title="Follow a purchase", annotations=_hints())
    async def purchase_status(
        purchase_id: _Id,
        wait_seconds: Annotated[float, Field(ge=0, description="Wait this long for news, up to 40.")] = 0,
    ) -> answers.Purchase:
        """The owner's answer; after the order button, the receipt or what stopped the order."""
        return await _in_time(purchasing.status, purchase_id, wait_seconds)

    @server.tool(title="Fill in the card form", annotations=_hints(changes=True))
    async def fill_card(purchase_id: _Id) -> answers.Filled:
        """Type a stand-in for the owner's card into an approved purchase's card form. It never submits."""
        return await _in_time(purchasing.fill_card, purchase_id)

    @server.tool(title="Withdraw a purchase", annotations=_hints(changes=True, destroys=True))
    async def cancel_purchase(purchase_id: _Id) -> answers.Purchase:
        """Withdraw a question or an unused approval. It cannot cancel an order that has gone."""
        return await _in_time(purchasing.cancel, purchase_id)

    @server.tool(title="Find the best buy", annotations=_hints(local=True))
    async def best_buy(text: _Text) -> answers.Offers:
        """The cheapest order among the menus that the buyer has seen, as for "açaí 500ml até R$ 25"."""
        return await _in_time(looking.best_buy, text)

    @server.tool(title="Look up earlier prices", annotations=_hints(local=True))
    async def price_history(text: _Text = "") -> answers.History:
        """Earlier carts and prices whose shop, city or items mention the text."""
        return await _in_time(looking.history, text)

    return server


def _hints(*, changes: bool = False, destroys: bool = False, local: bool = False) -> ToolAnnotations:
    return ToolAnnotations(
        read_only_hint=not changes, destructive_hint=destroys, idempotent_hint=True, open_world_hint=not local
    )


async def _in_time(work: Callable[[*_Given], _Answer], *given: *_Given) -> _Answer:
    with anyio.move_on_after(_ANSWER_SECONDS):
        try:
            return await anyio.to_thread.run_sync(work, *given, abandon_on_cancel=True)
        except Upay3foodError as error:
            raise ToolError(next_steps.refusal(error)) from None
    raise ToolError(_TOO_SLOW)


async def _offer_the_link(
    context: Context[Any, Any], purchase: answers.Purchase, deadline: float
) -> InputRequiredResult | None:
    """Whatever the client answers, only the owner's page decides."""
    able = context.client_capabilities
    if not (able and able.elicitation and able.elicitation.url):
        return None
    message = f"A purchase at {purchase.merchant} waits for the approval of the card's owner."
    if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
        link = ElicitRequest(params=ElicitRequestURLParams(message=message, url=purchase.approval_url))
        return InputRequiredResult(input_requests={"approval": link}, request_state=purchase.purchase_id)
    with anyio.move_on_after(min(_LINK_SECONDS, deadline - anyio.current_time())), suppress(MCPError):
        await context.elicit_url(message, purchase.approval_url, purchase.purchase_id)
    return None
