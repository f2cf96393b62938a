"""Asking a browser's `/json/version` for the address of its socket."""

import json
import logging
import ssl
import threading
from collections.abc import Iterator
from contextlib import contextmanager

import httpx

_MAX_BYTES = 65_536


def ask_for_the_socket(
    url: str, headers: dict[str, str], timeout: float, *, use_proxy: bool
) -> tuple[int | None, str | None]:
    """The answer's status, or None if there was no answer, and the ws(s) address that it names, if any.

    `url` may hold a token and httpx's errors quote it, so none of them is raised.
    """
    # The socket trusts the system's certificates too. They are slow to load, and plain http needs none.
    tls = ssl.create_default_context() if url.startswith("https") else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    try:
        with (
            _without_httpx_logs(),
            httpx.stream(
                "GET", url, headers=headers, timeout=timeout, verify=tls, trust_env=use_proxy
            ) as answer,
        ):
            return answer.status_code, _socket_named_in(next(answer.iter_bytes(_MAX_BYTES), b""))
    except (httpx.HTTPError, httpx.InvalidURL, ValueError, ImportError):
        return None, None


def _socket_named_in(body: bytes) -> str | None:
    try:
        address = json.loads(body)["webSocketDebuggerUrl"]
    except (ValueError, LookupError, TypeError, RecursionError):
        return None
    return address if isinstance(address, str) and address.startswith(("ws://", "wss://")) else None


@contextmanager
def _without_httpx_logs() -> Iterator[None]:
    """httpx logs whole URLs and headers. Other threads that use it keep their records."""
    ours, loggers = threading.get_ident(), [logging.getLogger(name) for name in ("httpx", "httpcore.http11")]

    def is_from_another_thread(_: logging.LogRecord) -> bool:
        return threading.get_ident() != ours

    for logger in loggers:
        logger.addFilter(is_from_another_thread)
    try:
        yield
    finally:
        for logger in loggers:
            logger.removeFilter(is_from_another_thread)
