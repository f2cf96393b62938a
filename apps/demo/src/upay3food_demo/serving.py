"""Serving a practice site on loopback, from a thread of this process."""

import socket
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from starlette.types import ASGIApp


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.settled = threading.Event()

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self.settled.set()

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            super().run(sockets)
        finally:
            self.settled.set()


@contextmanager
def serve(app: ASGIApp, *, certificate: Path | None = None) -> Iterator[int]:
    """Yield the port once it answers. `certificate` is a PEM file with the key and the chain, for TLS."""
    config = uvicorn.Config(
        app,
        ssl_certfile=certificate,
        lifespan="off",
        log_config=None,
        access_log=False,
        timeout_keep_alive=3600,
        timeout_graceful_shutdown=1,
    )
    server = _Server(config)
    # asyncio turns Nagle's delay off only on sockets that name their protocol.
    with socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP) as listener:
        listener.bind(("127.0.0.1", 0))
        port = listener.getsockname()[1]
        thread = threading.Thread(target=server.run, args=([listener],), name="practice-site", daemon=True)
        thread.start()
        server.settled.wait()
        if not server.started:
            raise RuntimeError("the practice site did not start")
        try:
            yield port
        finally:
            server.should_exit = True
            thread.join()
