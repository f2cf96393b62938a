"""Native messaging frames, with no I/O: a length of four bytes in native order, then the payload."""

import struct
from dataclasses import dataclass

MAX_REQUEST_BYTES = 32 * 1024 * 1024
# Chrome closes the port on a reply over 1,048,576 bytes.
MAX_REPLY_BYTES = 1_000_000

_LENGTH = struct.Struct("=I")


@dataclass(frozen=True, slots=True)
class Oversized:
    """A frame past the limit. It is reported as soon as its length is known, and its payload is skipped."""

    length: int


def frame(payload: bytes) -> bytes:
    return _LENGTH.pack(len(payload)) + payload


class FrameReader:
    """Cuts a stream into payloads. How the stream is divided among calls makes no difference."""

    def __init__(self, limit: int = MAX_REQUEST_BYTES) -> None:
        self._limit = limit
        self._buffer = bytearray()
        self._to_skip = 0

    @property
    def is_mid_frame(self) -> bool:
        """Whether the stream, if it ended here, would leave a frame unreported."""
        return bool(self._buffer)

    def feed(self, data: bytes) -> list[bytes | Oversized]:
        buffer = self._buffer
        buffer += data
        frames: list[bytes | Oversized] = []
        while True:
            skipped = min(self._to_skip, len(buffer))
            del buffer[:skipped]
            self._to_skip -= skipped
            if len(buffer) < _LENGTH.size:
                return frames
            (length,) = _LENGTH.unpack_from(buffer)
            end = _LENGTH.size + length
            if length > self._limit:
                frames.append(Oversized(length))
            elif len(buffer) >= end:
                frames.append(bytes(buffer[_LENGTH.size : end]))
            else:
                return frames
            self._to_skip = end
