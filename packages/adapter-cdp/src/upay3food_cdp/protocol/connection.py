"""One connection to a whole browser: commands, their answers and events, for any of its sessions."""

import itertools
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from typing import Any, Self

from upay3food_cdp.protocol.address import CdpAddress
from upay3food_cdp.protocol.browser_socket import BrowserSocket, Message, call_handler
from upay3food_domain.errors import BrowserError

Params = dict[str, Any]
Handler = Callable[[Params, str | None], object]

COMMAND_TIMEOUT = 30.0


class CommandRefused(BrowserError):
    """The browser answered with an error, or the command's target went away."""


class NoAnswerInTime(BrowserError):
    """The target is busy or stuck. The command may still take effect."""


class ConnectionClosed(BrowserError):
    def __init__(self) -> None:
        super().__init__("cdp.closed")


class Connection:
    """A thread-safe CDP client. `session` is a flattened CDP session id, or None for the browser itself."""

    def __init__(self) -> None:
        self._socket = BrowserSocket(self._receive, self._report_closed)
        self._ids = itertools.count(1)
        self._lock = threading.Lock()
        self._pending: dict[int, tuple[Future[Params], str, str | None]] = {}
        self._handlers: dict[str, tuple[tuple[Handler, bool], ...]] = {}
        self._close_handlers: list[Callable[[], object]] = []
        self._closed = False

    @classmethod
    def open(cls, cdp_url: str, *, timeout: float = COMMAND_TIMEOUT) -> Self:
        """Connect to an http(s) discovery address or a ws(s) address. No error shows more than its origin."""
        connection = cls()
        connection._socket.connect(CdpAddress.parse(cdp_url).socket_address(timeout), timeout)
        return connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def closed(self) -> bool:
        return self._closed

    def call(
        self,
        method: str,
        params: Params | None = None,
        session: str | None = None,
        timeout: float = COMMAND_TIMEOUT,
    ) -> Params:
        """Send a command and wait for its result."""
        return self.result(self.submit(method, params, session), timeout)

    def submit(self, method: str, params: Params | None = None, session: str | None = None) -> Future[Params]:
        """Send a command now; its result comes later, through `result` or a callback that does not block."""
        answer: Future[Params] = Future()
        with self._lock:
            if self._closed:
                answer.set_exception(ConnectionClosed())
                return answer
            number = next(self._ids)
            self._pending[number] = (answer, method, session)
        self._write(number, method, params, session)
        return answer

    def result(self, answer: Future[Params], timeout: float = COMMAND_TIMEOUT) -> Params:
        try:
            return answer.result(max(timeout, 0))
        except TimeoutError:
            raise NoAnswerInTime("cdp.no_answer") from None

    def send(self, method: str, params: Params | None = None, session: str | None = None) -> None:
        """Send a command whose outcome is of no interest. Never raises; `on_close` reports a dead socket."""
        with self._lock:
            number = next(self._ids)
        self._write(number, method, params, session)

    def on(self, event: str, handler: Handler, *, inline: bool = False) -> None:
        """Run `handler(params, session)` for each such event, in order, on the connection's event thread.

        An `inline` handler runs on the receiving thread instead, ahead of any later answer. It saves a
        change of thread, and must never wait, for `call` or anything else.
        """
        with self._lock:
            self._handlers[event] = (*self._handlers.get(event, ()), (handler, inline))

    def on_close(self, handler: Callable[[], object]) -> None:
        """Run `handler` once when the socket closes, from either end; at once if it already has."""
        with self._lock:
            if not self._closed:
                self._close_handlers.append(handler)
                return
        call_handler(handler)

    def close(self) -> None:
        """Close the socket, reject what is pending and end the connection's threads."""
        self._socket.stop()

    def _write(self, number: int, method: str, params: Params | None, session: str | None) -> None:
        message = {"id": number, "method": method, "params": params or {}}
        if session is not None:
            message["sessionId"] = session
        self._socket.write(message)

    def _receive(self, message: Message) -> None:
        if "id" in message:
            self._resolve(message)
            return
        event, params, session = message["method"], message.get("params", {}), message.get("sessionId")
        if event == "Target.detachedFromTarget":
            self._abandon(params["sessionId"])
        for handler, inline in self._handlers.get(event, ()):
            if inline:
                call_handler(handler, params, session)
            else:
                self._socket.event_queue.put(partial(handler, params, session))

    def _resolve(self, message: Message) -> None:
        with self._lock:
            pending = self._pending.pop(message["id"], None)
        if pending is None:
            return
        answer, method, _ = pending
        if "error" in message:
            reason = message["error"].get("message")
            answer.set_exception(CommandRefused("cdp.command_refused", method=method, reason=reason))
        else:
            answer.set_result(message.get("result", {}))

    def _abandon(self, gone: str) -> None:
        """Chromium never answers what was pending on a session that has ended."""
        with self._lock:
            numbers = [number for number, (_, _, session) in self._pending.items() if session == gone]
            abandoned = [self._pending.pop(number) for number in numbers]
        for answer, method, _ in abandoned:
            answer.set_exception(CommandRefused("cdp.target_closed", method=method))

    def _report_closed(self) -> None:
        with self._lock:
            self._closed = True
            pending, self._pending = self._pending, {}
            handlers, self._close_handlers = self._close_handlers, []
        for answer, _, _ in pending.values():
            answer.set_exception(ConnectionClosed())
        for handler in handlers:
            call_handler(handler)
