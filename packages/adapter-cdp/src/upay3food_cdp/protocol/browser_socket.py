"""pychrome's `Tab`, adapted to the browser-wide socket that carries the sessions of all targets."""

import contextlib
import http.client
import json
import logging
import queue
import socket
import threading
from collections.abc import Callable
from typing import Any

import pychrome
import websocket

from upay3food_cdp.protocol.address import CdpAddress

Message = dict[str, Any]

log = logging.getLogger("upay3food.cdp")

# websocket-client heeds a list of exceptions only beside a proxy, and otherwise takes the environment's.
_NO_PROXY: dict[str, Any] = {"http_proxy_host": "unused.invalid", "http_no_proxy": ["*"]}


def call_handler(function: Callable[..., object], *arguments: object) -> None:
    """Call a handler and log any exception by its type alone, since its text may quote a request."""
    try:
        function(*arguments)
    except Exception as error:
        log.error("a browser event's handler raised %s", type(error).__name__)


class BrowserSocket(pychrome.Tab):  # type: ignore[misc]
    """The WebSocket, with a thread that receives and a thread that runs the work put on `event_queue`.

    The overrides are needed because `Tab` drops `sessionId`, waits on every send, does not report a closed
    socket, and prints all traffic when DEBUG is in the environment.
    """

    def __init__(self, receive: Callable[[Message], None], closed: Callable[[], None]) -> None:
        super().__init__(id="browser", type="browser")
        self.debug = False
        self.event_queue: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._receive = receive
        self._closed = closed
        self._recv_th.name = "upay3food-cdp-receive"
        self._handle_event_th.name = "upay3food-cdp-events"

    def connect(self, address: CdpAddress, timeout: float) -> None:
        try:
            self._ws = websocket.create_connection(
                address.url,
                timeout=timeout,
                header=address.headers,
                suppress_origin=True,
                # The check is done in Python and takes seconds on a large body; decoding repeats it anyway.
                skip_utf8_validation=True,
                **(_NO_PROXY if address.is_local else {}),
            )
        except websocket.WebSocketBadStatusException as error:
            raise address.refused(error.status_code) from None
        except (websocket.WebSocketException, OSError, ValueError, http.client.HTTPException):
            raise address.unreachable() from None
        self._ws.settimeout(None)
        self._started = True
        self.status = self.status_started
        self._handle_event_th.start()
        self._recv_th.start()

    def write(self, message: Message) -> None:
        """Send without waiting. A socket that cannot be written is cut, which reports it closed."""
        try:
            self._ws.send(json.dumps(message))
        except (websocket.WebSocketException, OSError):
            self._cut()

    def stop(self) -> None:
        self._stopped.set()
        self._cut()
        threads = (self._recv_th, self._handle_event_th)
        if threading.current_thread() not in threads:
            for thread in threads:
                thread.join()

    def _cut(self) -> None:
        if (link := self._ws.sock) is not None:
            with contextlib.suppress(OSError):
                socket.socket.shutdown(link, socket.SHUT_RDWR)

    def _recv_loop(self) -> None:
        try:
            while True:
                opcode, data = self._ws.recv_data()
                if opcode == websocket.ABNF.OPCODE_CLOSE:
                    break
                call_handler(self._decode, data)
        except (websocket.WebSocketException, OSError, ValueError):
            pass
        finally:
            self.status = self.status_stopped
            self._closed()
            self._cut()
            self._ws.shutdown()  # type: ignore[no-untyped-call]
            self.event_queue.put(None)

    def _decode(self, data: bytes) -> None:
        self._receive(json.loads(data.decode(errors="replace")))

    def _handle_event_loop(self) -> None:
        while (work := self.event_queue.get()) is not None:
            if not self._stopped.is_set():
                call_handler(work)
