"""Where the relay listens, and the server's thread."""

import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp

from upay3food_domain.errors import InvalidInput
from upay3food_domain.message import Message
from upay3food_domain.web.origins import is_loopback


class Listener:
    """A bound port. It is plain HTTP on loopback only."""

    def __init__(self, host: str, port: int, certificate: Path | None, private_key: Path | None) -> None:
        if certificate is None and private_key is not None:
            raise InvalidInput("relay.tls_key_alone")
        if certificate is None and not is_loopback(host):
            raise InvalidInput("relay.needs_tls")
        if certificate is not None:
            _check_certificate(certificate, private_key)
        self._certificate, self._private_key = certificate, private_key
        host = host.removeprefix("[").removesuffix("]")
        try:
            self._socket = _bound("127.0.0.1" if "localhost" in host and is_loopback(host) else host, port)
        except (OSError, ValueError, OverflowError) as error:
            cause = getattr(error, "strerror", None) or Message("relay.not_an_address")
            raise InvalidInput("relay.cannot_listen", port=port, cause=cause) from None
        name = f"[{host}]" if ":" in host else host
        self.url = f"{'https' if certificate else 'http'}://{name}:{self._socket.getsockname()[1]}"

    def close(self) -> None:
        self._socket.close()

    @contextmanager
    def serving(self, app: ASGIApp, *, grace_seconds: int) -> Iterator[None]:
        """Answer from a thread. On leaving, calls under way get `grace_seconds` to end."""
        config = uvicorn.Config(
            app,
            ssl_certfile=self._certificate,
            ssl_keyfile=self._private_key,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=grace_seconds,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([self._socket],), name="relay", daemon=True)
        thread.start()
        try:
            while not server.started:
                thread.join(0.005)
                if not thread.is_alive():
                    raise RuntimeError("the relay's server did not start")
            yield
        finally:
            server.should_exit = True
            thread.join()


def _bound(host: str, port: int) -> socket.socket:
    family, kind, protocol, _, address = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)[0]
    listener = socket.socket(family, kind, protocol)
    try:
        # On Windows, SO_REUSEADDR lets another program bind the same port and collect the keys.
        sole_use = getattr(socket, "SO_EXCLUSIVEADDRUSE", socket.SO_REUSEADDR)
        listener.setsockopt(socket.SOL_SOCKET, sole_use, 1)
        listener.bind(address)
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


def _check_certificate(certificate: Path, private_key: Path | None) -> None:
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(certificate, private_key, password="")
    except OSError:
        raise InvalidInput("relay.bad_certificate") from None
