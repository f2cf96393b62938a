"""What may be hidden in bytes as base64 or as compressed data, wherever in them it starts."""

import binascii
import re
import string
import zlib
from collections.abc import Iterator

MAX_INFLATED_BYTES = 64 * 2**20
BASE64_LETTERS = (string.ascii_letters + string.digits + "+/-_").encode()

_STANDARD_OR_SPACE = bytes(b if b in BASE64_LETTERS else 32 for b in range(256)).translate(
    bytes.maketrans(b"-_", b"+/")
)
# The shortest card number has 12 digits, which take 16 letters. Shorter words are passed 16 bytes at a
# stride, and the count of strides bounds the memory that a match holds.
_LONG_RUN = re.compile(rb"(?s)(?:.{0,15} ){0,256}([^ ]{16,}|)")
_BASE64_ESCAPES = {
    b"%": re.compile(rb"%(?:25|)(2[BbFf]|0[AaDd])"),
    b"\\": re.compile(rb"\\([/rn]|u002[BbFf])"),
}
_UNESCAPED = {b"2b": b"+", b"2f": b"/", b"/": b"/", b"u002b": b"+", b"u002f": b"/"}
_COMPRESSED_STARTS = (re.compile(rb"\x1f\x8b\x08"), re.compile(rb"x[\x01\x5e\x9c\xda]"))
_GZIP_OR_ZLIB, _RAW_DEFLATE = 32 + zlib.MAX_WBITS, -zlib.MAX_WBITS
_CHUNK = 1024
_UNMARKED = ord(" ")


class TooLargeToSearch(Exception):
    """Compressed data that unpacks to more than can be searched, so it may hold anything."""


def marking(members: bytes) -> bytes:
    """The table by which `runs_of` knows a set of bytes."""
    return bytes(ord("x") if byte in members else _UNMARKED for byte in range(256))


def spans_of(marked: bytes, data: bytes, shortest: int) -> Iterator[tuple[int, int]]:
    """Where every long run of the marked bytes lies. A plain search of a mask is quicker than a pattern."""
    find, run, end = (data.translate(marked) + b" ").find, b"x" * shortest, 0
    while (start := find(run, end)) >= 0:
        end = find(_UNMARKED, start + shortest)
        yield start, end


def runs_of(marked: bytes, data: bytes, shortest: int) -> list[bytes]:
    return [data[start:end] for start, end in spans_of(marked, data, shortest)]


def base64_readings(data: bytes) -> Iterator[bytes]:
    """All long runs of base64 letters, joined and decoded from each of the four places a group can start."""
    for mark, escape in _BASE64_ESCAPES.items():
        if mark in data:
            data = escape.sub(lambda found: _UNESCAPED.get(found[1].lower(), b""), data)
    words = data.replace(b"\r", b"").replace(b"\n", b"").translate(_STANDARD_OR_SPACE)
    if letters := b"".join(_LONG_RUN.findall(words)):
        first = binascii.a2b_base64(letters + b"A" * (-len(letters) % 4))
        # Skipping a letter drops six bits, and shifting them out costs a third of decoding again.
        bits = int.from_bytes(first)
        for skip in range(4):
            size = (len(letters) + 3 - skip) // 4 * 3
            yield (bits << 6 * skip).to_bytes(3 + len(first))[3 : 3 + size] if skip else first


class Inflater:
    """Unpacks compressed streams, within one allowance for all the bytes read and written."""

    def __init__(self) -> None:
        self._allowance = MAX_INFLATED_BYTES

    def streams_in(self, data: bytes) -> Iterator[bytes]:
        # Raw deflate has no header to look for. In text, a header anywhere but at the start is just text.
        view, searched = memoryview(data), data[:2] if data.isascii() else data
        if inflated := self._inflate(view, _RAW_DEFLATE):
            yield inflated
        for header in _COMPRESSED_STARTS:
            for found in header.finditer(searched):
                if inflated := self._inflate(view[found.start() :], _GZIP_OR_ZLIB):
                    yield inflated

    def _inflate(self, data: memoryview, window: int) -> bytes:
        stream, parts = zlib.decompressobj(window), []
        for start in range(0, len(data), _CHUNK):
            self._spend(_CHUNK)
            try:
                parts.append(stream.decompress(data[start : start + _CHUNK]))
            except zlib.error:
                break
            self._spend(len(parts[-1]))
            if stream.eof:
                break
        return b"".join(parts)

    def _spend(self, size: int) -> None:
        self._allowance -= size
        if self._allowance < 0:
            raise TooLargeToSearch
