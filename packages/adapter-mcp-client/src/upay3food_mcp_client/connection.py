"""One connection at a time, held open by a task of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field

import anyio
from anyio.from_thread import BlockingPortal
from mcp import Client, MCPError

from upay3food_domain.checkout.tool_calls.tool_server import NotCalled
from upay3food_mcp_client.login import Login

_START_SECONDS = 45.0


@dataclass
class _Attempt:
    scope: anyio.CancelScope = field(default_factory=anyio.CancelScope)
    settled: anyio.Event = field(default_factory=anyio.Event)
    closing: anyio.Event = field(default_factory=anyio.Event)
    ended: anyio.Event = field(default_factory=anyio.Event)
    client: Client | None = None
    failure: str = "it has gone"


class Connection:
    """An attempt goes on when its caller has tired, since a download or a login can take minutes."""

    def __init__(
        self, who: str, new_client: Callable[[], Client], portal: BlockingPortal, login: Login | None
    ) -> None:
        self._who, self._new_client, self._portal, self._login = who, new_client, portal, login
        self._attempt: _Attempt | None = None

    async def client(self) -> Client:
        if (attempt := self._attempt) is None or attempt.ended.is_set():
            attempt = self._attempt = _Attempt()
            await anyio.to_thread.run_sync(self._portal.start_task_soon, self._hold, attempt)
        with anyio.move_on_after(_START_SECONDS):
            await attempt.settled.wait()
        if attempt.client:
            return attempt.client
        if attempt.settled.is_set():
            raise NotCalled(f"{self._who} could not be reached: {attempt.failure}")
        if self._login and self._login.is_waiting:
            raise NotCalled(f"{self._who} waits for the user to log in, in the browser that has opened")
        raise NotCalled(f"{self._who} has not started within {_START_SECONDS:.0f} seconds; try again")

    async def drop(self) -> None:
        attempt, self._attempt = self._attempt, None
        if attempt:
            attempt.closing.set()
            # A server is told that its session has ended, if it listens in time.
            attempt.scope.deadline = anyio.current_time() + (1 if attempt.client else 0)
            await attempt.ended.wait()

    async def _hold(self, attempt: _Attempt) -> None:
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


def _cause(error: BaseException) -> str:
    while isinstance(error, BaseExceptionGroup):
        error = error.exceptions[0]
    if isinstance(error, NotCalled):
        return str(error)
    if isinstance(error, MCPError) and error.__cause__ is None:
        return "it ended, or refused, before it had greeted us as an MCP server; see its own log"
    kind = type(error.__cause__ if isinstance(error, MCPError) else error).__name__
    if kind == "OAuthRegistrationError":
        return "it does not let this program register as its client"
    if kind.startswith("OAuth"):
        return f"the login failed ({kind})"
    return (error.strerror if isinstance(error, OSError) else None) or kind
