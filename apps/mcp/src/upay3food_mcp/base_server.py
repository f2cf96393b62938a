"""What both servers share: forwarding another server's tools, deadlines, and showing approval links."""

import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, Protocol, TypeVar, TypeVarTuple

import anyio
from mcp import MCPError, types
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from upay3food_domain.checkout.tool_calls.tool_server import Tool, ToolAnswer, ToolCall
from upay3food_domain.errors import Upay3foodError
from upay3food_mcp import __version__, answers, next_steps
from upay3food_messages import in_language, language, say

# Many clients give a call 60 seconds.
ANSWER_SECONDS = 48.0
_LINK_SECONDS = 20.0
_Answer = TypeVar("_Answer")
_Given = TypeVarTuple("_Given")


class ForwardedTools(Protocol):
    """Another server's tools, as we offer them. Each call blocks, and may raise Upay3foodError."""

    def tools(self) -> Sequence[Tool]: ...

    def call(self, call: ToolCall, given_up: threading.Event) -> ToolAnswer: ...


class Server(MCPServer):
    """An MCP server that offers forwarded tools beside its own. Its own win where the names clash."""

    def __init__(self, instructions: str, forwarded: ForwardedTools | None) -> None:
        super().__init__("upay3food", instructions=instructions, version=__version__, log_level="WARNING")
        self._forwarded = forwarded
        self._own: set[str] = set()

    async def list_tools(self) -> list[types.Tool]:
        if self._forwarded is None:
            return await super().list_tools()
        try:
            theirs = await anyio.to_thread.run_sync(self._forwarded.tools, abandon_on_cancel=True)
        except Upay3foodError as error:
            with in_language("en"):
                raise MCPError(types.INTERNAL_ERROR, str(error)) from None
        own = await self._own_names()
        return await super().list_tools() + [_listed(tool) for tool in theirs if tool.name not in own]

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[Any, Any] | None = None
    ) -> types.CallToolResult | types.InputRequiredResult:
        # A model reads every answer, so the user's locale does not count.
        with in_language("en"):
            if self._forwarded is None or name in await self._own_names():
                return await super().call_tool(name, arguments, context)
            return await _forward(self._forwarded, ToolCall(name, arguments))

    async def _own_names(self) -> set[str]:
        self._own = self._own or {tool.name for tool in await super().list_tools()}
        return self._own


async def _forward(server: ForwardedTools, call: ToolCall) -> types.CallToolResult:
    given_up = threading.Event()
    try:
        answer = await anyio.to_thread.run_sync(server.call, call, given_up, abandon_on_cancel=True)
    except Upay3foodError as error:
        raise ToolError(next_steps.refusal(error)) from None
    finally:
        given_up.set()
    structured = {} if answer.structured is None else {"structuredContent": answer.structured}
    return types.CallToolResult.model_validate(
        {"content": answer.content, "isError": answer.is_error, **structured}
    )


def _listed(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=dict(tool.schema),
        annotations=types.ToolAnnotations(read_only_hint=tool.read_only),
    )


def hints(*, changes: bool = False, destroys: bool = False, local: bool = False) -> types.ToolAnnotations:
    return types.ToolAnnotations(
        read_only_hint=not changes, destructive_hint=destroys, idempotent_hint=True, open_world_hint=not local
    )


async def run_with_deadline(work: Callable[[*_Given], _Answer], *given: *_Given) -> _Answer:
    """Run blocking work on a thread. Its errors, and a missed deadline, become tool errors."""
    with anyio.move_on_after(ANSWER_SECONDS):
        try:
            return await anyio.to_thread.run_sync(work, *given, abandon_on_cancel=True)
        except Upay3foodError as error:
            raise ToolError(next_steps.refusal(error)) from None
    raise ToolError(say("agent.too_slow"))


class ApprovalLinks:
    """Asks a client with URL elicitation to show each approval link once.

    The client's reply approves nothing.
    """

    def __init__(self, status: Callable[[str, float], answers.Purchase]) -> None:
        self._status, self._offered = status, set[str]()
        self._users_language = language()

    async def request(
        self, context: Context[Any, Any], ask: Callable[[], answers.Purchase]
    ) -> answers.Purchase | types.InputRequiredResult:
        if context.request_state:
            # The client is back from showing the link. Asking anew could reopen what she has just denied.
            return await run_with_deadline(self._status, context.request_state, 0)
        deadline = anyio.current_time() + ANSWER_SECONDS
        purchase, capabilities = await run_with_deadline(ask), context.client_capabilities
        is_new = purchase.state == "asked" and purchase.purchase_id not in self._offered
        if not (is_new and capabilities and capabilities.elicitation and capabilities.elicitation.url):
            return purchase
        self._offered.add(purchase.purchase_id)
        with in_language(self._users_language):
            message = say("mcp.approval_link", merchant=purchase.merchant)
        if context.protocol_version in MODERN_PROTOCOL_VERSIONS:
            link = types.ElicitRequestURLParams(message=message, url=purchase.approval_url)
            asking: dict[str, Any] = {"approval": types.ElicitRequest(params=link)}
            return types.InputRequiredResult(input_requests=asking, request_state=purchase.purchase_id)
        with anyio.move_on_after(min(_LINK_SECONDS, deadline - anyio.current_time())), suppress(MCPError):
            await context.elicit_url(message, purchase.approval_url, purchase.purchase_id)
        return purchase
