"""One connection at a time, held open by a task of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field

import anyio
from anyio.from_thread import BlockingPortal
from mcp import Client, MCPError

from upay3food_domain.checkout.tool_calls.tool_server import NotCalled
from upay3food_domain.failure_reason import Detail
from upay3food_domain.message import Message
from upay3food_mcp_client.login import Login

_START_SECONDS = 45.0


@dataclass
class _Attempt:
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    settled: anyio.Event = field(default_factory=anyio.Event)
    closing: anyio.Event = field(default_factory=anyio.Event)
    ended: anyio.Event = field(default_factory=anyio.Event)
    client: Client | None = None
    failure: Detail = field(default_factory=lambda: Message("agent.server.gone"))


class Connection:
    """Opens the connection on demand.

    An attempt outlasts its caller, as a download or a login can take minutes.
    """

    def __init__(
        self, server_name: str, new_client: Callable[[], Client], portal: BlockingPortal, login: Login | None
    ) -> None:
        self._server_name, self._new_client, self._portal, self._login = (
            server_name,
            new_client,
            portal,
            login,
        )
        self._attempt: _Attempt | None = None

    async def client(self) -> Client:
        if (attempt := self._attempt) is None or attempt.ended.is_set():
            attempt = self._attempt = _Attempt()
            await anyio.to_thread.run_sync(self._portal.start_task_soon, self._keep_open, attempt)
        with anyio.move_on_after(_START_SECONDS):
            await attempt.settled.wait()
        if attempt.client:
            return attempt.client
        if attempt.settled.is_set():
            raise NotCalled("agent.server.unreachable", server=self._server_name, cause=attempt.failure)
        if self._login and self._login.is_waiting:
            raise NotCalled("agent.server.awaits_login", server=self._server_name)
        raise NotCalled("agent.server.not_started", server=self._server_name, seconds=_START_SECONDS)

    async def drop(self) -> None:
        attempt, self._attempt = self._attempt, None
        if attempt:
            attempt.closing.set()
            # A server is told that its session has ended, if it listens in time.
            attempt.scope.deadline = anyio.current_time() + (1 if attempt.client else 0)
            await attempt.ended.wait()

    async def _keep_open(self, attempt: _Attempt) -> None:
        try:
            with attempt.scope:
                async with self._new_client() as client:
                    attempt.client = client
                    attempt.settled.set()
                    await attempt.closing.wait()
        except Exception as error:
            attempt.failure = _cause(error)
        finally:
            attempt.client = None
            attempt.settled.set()
            attempt.ended.set()


def _cause(error: BaseException) -> Detail:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, NotCalled):
        return error.message
    if isinstance(error, MCPError) and error.__cause__ is None:
        return Message("agent.server.no_greeting")
    kind = type(error.__cause__ if isinstance(error, MCPError) else error).__name__
    if kind == "OAuthRegistrationError":
        return Message("agent.server.no_registration")
    if kind.startswith("OAuth"):
        return Message("agent.server.login_failed", kind=kind)
    return (error.strerror if isinstance(error, OSError) else None) or kind
