"""The part of SOCKS 5 (RFC 1928) that a browser speaks: no authentication, and CONNECT alone.

With SOCKS the browser names a host and a port and then sends its own bytes, so http, https and WebSocket all
pass unread, and a refusal is a network error in the page, never an answer of ours.
"""

import ipaddress
from collections.abc import Callable

_VERSION = 5
_NO_AUTHENTICATION = 0
_CONNECT = 1
_IPV4, _NAME, _IPV6 = 1, 3, 4

CONNECTED = bytes([_VERSION, 0, 0, _IPV4]) + bytes(6)
NOT_ALLOWED = bytes([_VERSION, 2, 0, _IPV4]) + bytes(6)
UNREACHABLE = bytes([_VERSION, 4, 0, _IPV4]) + bytes(6)


class NotSocks(Exception):
    """The client said something else, or stopped short."""


def destination(read: Callable[[int], bytes], write: Callable[[bytes], object]) -> tuple[str, int]:
    """Greet a client, and return the host and port that it asks for. It then awaits one of the answers."""

    def take(count: int) -> bytes:
        data = b""
        while len(data) < count:
            if not (more := read(count - len(data))):
                raise NotSocks
            data += more
        return data

    version, method_count = take(2)
    if version != _VERSION or _NO_AUTHENTICATION not in take(method_count):
        raise NotSocks
    write(bytes([_VERSION, _NO_AUTHENTICATION]))

    version, command, _, kind = take(4)
    if version != _VERSION or command != _CONNECT or kind not in (_IPV4, _NAME, _IPV6):
        raise NotSocks
    if kind == _NAME:
        host = take(take(1)[0]).decode("latin-1")
    else:
        host = str(ipaddress.ip_address(take(4 if kind == _IPV4 else 16)))
    if not (host and host.isascii() and host.isprintable()):
        raise NotSocks
    return host, int.from_bytes(take(2))
