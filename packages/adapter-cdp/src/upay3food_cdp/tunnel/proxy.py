"""A launched browser's only route to the network. It runs in our process, so it ends if we crash."""

import contextlib
import ipaddress
import socket
import threading
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Self

from upay3food_cdp.tunnel import socks
from upay3food_cdp.tunnel.liveness import LivenessCheck
from upay3food_cdp.tunnel.resends import ResendBlocker, TrackedConnection
from upay3food_domain.web.origins import is_loopback
from upay3food_runtime.pool import in_background

Resolver = Callable[[str], Sequence[str]]

CHECK_HOST = "upay3food-tunnel-check.localhost"

_CHUNK_BYTES = 256 * 1024
_SECONDS_PER_ADDRESS = 10.0


def look_up(host: str) -> list[str]:
    """IPv4 first: addresses are tried in turn, and a dead IPv6 route is the commoner fault."""
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return sorted(dict.fromkeys(str(address[0]) for *_, address in found), key=lambda address: ":" in address)


class Tunnel:
    """A SOCKS proxy on loopback that never decrypts or changes what it carries.

    It refuses everything until `open`, and for good after `cut`. In between, each look-up and each outgoing
    chunk waits for proof that interception is alive. `in_use` is set once a client has asked for CHECK_HOST.
    """

    def __init__(self, *, loopback_only: bool, resolve: Resolver = look_up) -> None:
        self.in_use = threading.Event()
        self._loopback_only = loopback_only
        self._resolve = resolve
        self._liveness = LivenessCheck(lambda: False)
        self._resends = ResendBlocker()
        self._lock = threading.Lock()
        self._links: set[socket.socket] = set()
        self._is_cut = False
        self._is_closing = threading.Event()
        self._listener = socket.create_server(("127.0.0.1", 0), backlog=256)
        self.port: int = self._listener.getsockname()[1]
        self._stopped_accepting = _started(self._accept)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self, is_alive: Callable[[], bool]) -> None:
        self._liveness = LivenessCheck(is_alive)

    def sending_once(self, url: str) -> Callable[[], None]:
        """Keep the browser from sending again a request that is about to be released to `url`.

        Call the result when the request has its answer or has failed. It never blocks, and may be repeated.
        """
        return self._resends.add_order(url)

    def cut(self) -> None:
        """Break every connection. The port stays bound, so that no other program can become the proxy."""
        with self._lock:
            self._is_cut = True
            for link in self._links:
                _break(link)

    def close(self) -> None:
        self.cut()
        if self._is_closing.is_set():
            return
        self._is_closing.set()
        # Closing a listener does not wake its `accept` on every system, but a connection does.
        with self._listener, contextlib.suppress(OSError):
            socket.create_connection(("127.0.0.1", self.port), _SECONDS_PER_ADDRESS).close()
            self._stopped_accepting.wait()

    def _accept(self) -> None:
        while not self._is_closing.is_set():
            try:
                browser, _ = self._listener.accept()
            except OSError:
                # Out of descriptors, most likely; some will be freed.
                self._is_closing.wait(0.1)
            else:
                in_background(partial(self._serve, browser))

    def _serve(self, browser: socket.socket) -> None:
        with contextlib.suppress(OSError, socks.NotSocks), self._holding(browser):
            host, port = socks.destination(browser.recv, browser.sendall)
            if host == CHECK_HOST:
                self.in_use.set()
            if self._resends.refuses(host, port) or not self._allows(host):
                browser.sendall(socks.NOT_ALLOWED)
            elif (server := self._connect(host, port)) is None:
                browser.sendall(socks.UNREACHABLE)
            else:
                with self._holding(server):
                    browser.sendall(socks.CONNECTED)
                    self._carry(browser, server, self._resends.track(host, port))

    def _allows(self, host: str) -> bool:
        if host == CHECK_HOST or (self._loopback_only and not is_loopback(host)):
            return False
        # A host's name is data too, and a look-up would deliver it.
        return self._liveness.confirm()

    def _connect(self, host: str, port: int) -> socket.socket | None:
        try:
            addresses = self._addresses_of(host)
        except (OSError, UnicodeError):
            return None
        for address in addresses:
            with contextlib.suppress(OSError):
                return socket.create_connection((address, port), _SECONDS_PER_ADDRESS)
        return None

    def _addresses_of(self, host: str) -> Sequence[str]:
        with contextlib.suppress(ValueError):
            return [str(ipaddress.ip_address(host.strip("[]")))]
        return ["127.0.0.1", "::1"] if is_loopback(host) else self._resolve(host)

    def _carry(self, browser: socket.socket, server: socket.socket, connection: TrackedConnection) -> None:
        all_came_in = _started(partial(_carry_in, server, browser, connection))
        try:
            while (chunk := browser.recv(_CHUNK_BYTES)) and self._liveness.confirm():
                if not connection.may_send(chunk):
                    return
                try:
                    server.sendall(chunk)
                except OSError:
                    # A server may answer and hang up before an upload ends; the page still gets that answer.
                    all_came_in.wait()
                    return
        finally:
            connection.abandoned()
            _break(browser)
            _break(server)
            all_came_in.wait()

    @contextlib.contextmanager
    def _holding(self, link: socket.socket) -> Iterator[None]:
        """While a socket is held, `cut` breaks it. After a cut, none can be held."""
        with link:
            link.settimeout(None)
            link.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            with self._lock:
                if self._is_cut:
                    raise ConnectionAbortedError
                self._links.add(link)
            try:
                yield
            finally:
                with self._lock:
                    self._links.remove(link)


def _carry_in(server: socket.socket, browser: socket.socket, connection: TrackedConnection) -> None:
    # The tracker is told before the browser is, so a resend is already refused when it comes.
    with contextlib.suppress(OSError):
        while chunk := server.recv(_CHUNK_BYTES):
            connection.received(chunk)
            browser.sendall(chunk)
    connection.ended()
    _break(browser, socket.SHUT_WR)


def _break(link: socket.socket, how: int = socket.SHUT_RDWR) -> None:
    with contextlib.suppress(OSError):
        link.shutdown(how)


def _started(work: Callable[[], None]) -> threading.Event:
    """Run work in the background, and return an event that is set when it has ended."""
    ended = threading.Event()

    def run() -> None:
        try:
            work()
        finally:
            ended.set()

    in_background(run)
    return ended
