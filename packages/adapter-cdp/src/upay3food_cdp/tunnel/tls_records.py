"""Telling a server's data from its alerts and pings by TLS record headers, which are not encrypted."""

from collections.abc import Iterator
from enum import Enum, auto

HEADER_BYTES = 5
# HTTP/2's PING and GOAWAY have 17 bytes, and encryption adds up to 24. Any HTTP/1 message is longer.
MOST_CONTROL_BYTES = 41

_ALERT, _HANDSHAKE = 21, 22
# TLS 1.3 sends an alert as data: its two bytes, its real type and a tag of 16.
_HIDDEN_ALERT_BYTES = 19


class Record(Enum):
    DATA = auto()
    CONTROL = auto()
    """Too short to be an answer."""
    ALERT = auto()


def starts_tls(first_bytes: bytes) -> bool:
    return first_bytes[0] == _HANDSHAKE


class Records:
    """One direction of a connection, read from its first byte in chunks of any size."""

    def __init__(self) -> None:
        self._header = b""
        self._to_skip = 0

    def begun_in(self, chunk: bytes) -> Iterator[Record]:
        at = self._to_skip
        while at < len(chunk):
            more = chunk[at : at + HEADER_BYTES - len(self._header)]
            self._header += more
            at += len(more)
            if len(self._header) == HEADER_BYTES:
                kind, length = self._header[0], int.from_bytes(self._header[3:])
                self._header = b""
                at += length
                yield _record(kind, length)
        self._to_skip = at - len(chunk)


def _record(kind: int, length: int) -> Record:
    if kind == _ALERT or length == _HIDDEN_ALERT_BYTES:
        return Record.ALERT
    return Record.CONTROL if length <= MOST_CONTROL_BYTES else Record.DATA
