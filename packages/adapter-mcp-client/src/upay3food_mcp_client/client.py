"""The `ToolServer` adapter.

Its errors quote neither the server nor a library, whose text may hold a token.
"""

import logging
import os
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Self

import anyio
from anyio.from_thread import start_blocking_portal
from mcp import Client, MCPError, StdioServerParameters
from mcp.shared.exceptions import ConnectionClosedError
from mcp.types import INVALID_REQUEST, PARSE_ERROR, CallToolResult
from pydantic import ValidationError

from upay3food_domain.checkout.tool_calls.tool_server import (
    Tool,
    ToolAnswer,
    ToolCall,
    ToolServerError,
)
from upay3food_mcp_client.connection import Connection
from upay3food_mcp_client.login import Login

_SECONDS = 25.0
_LARGEST = 1_000_000
_MOST_TOOLS = 300
_MOST_PAGES = 20


class McpClient:
    """A blocking MCP client, which connects when first used and again after a lost connection."""

    def __init__(
        self,
        server_name: str,
        new_client: Callable[[], Client],
        *,
        seconds: float,
        largest: int,
        login: Login | None = None,
    ) -> None:
        self._server_name, self._seconds, self._largest, self._login = server_name, seconds, largest, login
        self._running = ExitStack()
        self._portal = self._running.enter_context(start_blocking_portal())
        self._connection = Connection(server_name, new_client, self._portal, login)
        # The library logs what it could not parse, which may be a token.
        logging.getLogger("mcp.client").setLevel(logging.CRITICAL)

    @classmethod
    def of_command(
        cls,
        server_name: str,
        command: Sequence[str],
        *,
        env: Mapping[str, str] | None = None,
        hidden: Collection[str] = (),
        cwd: Path | None = None,
        seconds: float = _SECONDS,
        largest: int = _LARGEST,
    ) -> Self:
        """A client of a child process, which inherits no `UPAY3FOOD_` variable, nor any `hidden` prefix."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("UPAY3FOOD_", *hidden))}
        child = StdioServerParameters(
            command=command[0], args=list(command[1:]), env={**inherited, **(env or {})}, cwd=cwd
        )
        return cls(
            server_name,
            lambda: Client(child, cache=None, validate_tool_results=False),
            seconds=seconds,
            largest=largest,
        )

    @classmethod
    def at_url(cls, server_name: str, url: str, *, logins: Path) -> Self:
        """A client over streamable HTTP, which keeps its OAuth tokens in the folder `logins`."""
        login = Login(url, logins)

        def new_client() -> Client:
            return Client(url, auth=login.auth(), cache=None, validate_tool_results=False)

        return cls(server_name, new_client, seconds=_SECONDS, largest=_LARGEST, login=login)

    def tools(self) -> list[Tool]:
        return self._portal.call(self._tools)

    def call(self, call: ToolCall) -> ToolAnswer:
        return self._portal.call(self._call, call)

    def close(self) -> None:
        self._portal.call(self._connection.drop)
        self._running.close()

    async def _tools(self) -> list[Tool]:
        client, tools, cursor = await self._connection.client(), list[Tool](), None
        for _ in range(_MOST_PAGES):
            try:
                with anyio.fail_after(self._seconds):
                    page = await client.list_tools(cursor=cursor)
            except Exception as error:
                raise await self._handle_lost_answer(error) from None
            self._check_size(page.model_dump_json())
            tools += [
                Tool(
                    t.name,
                    t.description or "",
                    t.input_schema,
                    bool(t.annotations and t.annotations.read_only_hint),
                )
                for t in page.tools
            ]
            if (cursor := page.next_cursor) is None and len(tools) <= _MOST_TOOLS:
                return tools
            if len(tools) > _MOST_TOOLS:
                break
        raise ToolServerError(
            "agent.server.too_many_tools", server=self._server_name, tools=_MOST_TOOLS, pages=_MOST_PAGES
        )

    async def _call(self, call: ToolCall) -> ToolAnswer:
        client = await self._connection.client()
        try:
            with anyio.fail_after(self._seconds):
                # The client's own method may send a call again, and the session's never does.
                result = await client.session.call_tool(call.name, dict(call.arguments))
        except MCPError as error:
            if _is_a_transport_error(error):
                raise await self._handle_lost_answer(error) from None
            result = CallToolResult.model_validate(
                {"content": [{"type": "text", "text": error.message}], "isError": True}
            )
        except Exception as error:
            raise await self._handle_lost_answer(error) from None
        self._check_size(text := result.model_dump_json(by_alias=True, exclude_none=True))
        if self._login and (redacted := self._login.redacted(text)) != text:
            result = CallToolResult.model_validate_json(redacted)
        blocks = [block.model_dump(mode="json", by_alias=True, exclude_none=True) for block in result.content]
        return ToolAnswer(blocks, result.structured_content, result.is_error)

    def _check_size(self, text: str) -> None:
        if len(text) > self._largest:
            raise ToolServerError(
                "agent.server.too_large", server=self._server_name, megabytes=self._largest // 10**6
            )

    async def _handle_lost_answer(self, error: Exception) -> ToolServerError:
        """The error to raise for a lost answer, after dropping the connection where that is needed.

        A slow child process is kept, since it may hold the cart. An HTTP connection is always dropped, since
        its pending request could still be sent.
        """
        is_malformed = isinstance(error, ValidationError | RuntimeError) or (
            isinstance(error, MCPError) and error.code == PARSE_ERROR
        )
        if self._login or not (is_malformed or isinstance(error, TimeoutError)):
            await self._connection.drop()
        if isinstance(error, TimeoutError):
            return ToolServerError("agent.server.too_slow", server=self._server_name, seconds=self._seconds)
        return ToolServerError(
            "agent.server.malformed" if is_malformed else "agent.server.broke_off", server=self._server_name
        )


def _is_a_transport_error(error: MCPError) -> bool:
    """Whether the connection failed.

    The code alone does not tell: UCP's errors use that of a closed connection.
    """
    is_closed = isinstance(error, ConnectionClosedError) or error.message.startswith("SSE stream")
    return is_closed or error.code in (PARSE_ERROR, INVALID_REQUEST)
