"""Every form in which a card number is looked for. Each search is linear in what is searched."""

import binascii
import re
import zlib
from collections.abc import Iterator

_SEPARATORS = " -.+\t\u00a0\u202f\u2007\u2009\u2010\u2011\u2013"
_PERCENT = "%(?:25){0,2}"
_BACKSLASH = rf"(?:\\|{_PERCENT}5[Cc]){{1,4}}"

_BASE64_LETTERS = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/-_"
_BASE64_MASK = bytes(ord("x") if byte in _BASE64_LETTERS else ord(" ") for byte in range(256))
_URL_SAFE = bytes.maketrans(b"-_", b"+/")
_SHORTEST_RUN = b"x" * 16
_BASE64_ESCAPES = (re.compile(rb"%(?:25)?(2[BbFf]|0[AaDd])"), re.compile(rb"\\([/rn]|u002[BbFf])"))
_UNESCAPED = {b"2b": b"+", b"2f": b"/", b"/": b"/", b"u002b": b"+", b"u002f": b"/"}

_COMPRESSED_STARTS = (re.compile(rb"\x1f\x8b\x08"), re.compile(rb"x[\x01\x5e\x9c\xda]"))
_GZIP_OR_ZLIB, _RAW_DEFLATE = 32 + zlib.MAX_WBITS, -zlib.MAX_WBITS
_CHUNK = 1024
_LAYERS = 2
MAX_INFLATED_BYTES = 64 * 2**20


class TooLargeToSearch(Exception):
    """Compressed data that unpacks to more than can be searched, so it may hold anything."""


def number_pattern(number: str) -> re.Pattern[str]:
    """The number as text: whole or split, with any character percent-encoded or JSON-escaped."""
    return re.compile(_pattern_source(number))


def holds_number(data: bytes | str, number: str) -> bool:
    """Whether the number is there in any form, text or packed. What cannot be searched counts as yes."""
    forms = NumberForms(number)
    raw = data.encode("utf-8", "replace") if isinstance(data, str) else data
    try:
        return forms.in_text(raw) or forms.packed_in(raw)
    except TooLargeToSearch:
        return True


class NumberForms:
    """The searches for one number."""

    def __init__(self, number: str) -> None:
        self._pattern = re.compile(_pattern_source(number).encode("utf-8").replace(b"\xc2\xa0", b"\xc2?\xa0"))

    def in_text(self, data: bytes) -> bool:
        return self._pattern.search(data) is not None

    def packed_in(self, data: bytes) -> bool:
        """Whether it is inside base64, gzip, deflate or UTF-16, or one of those inside another."""
        return self._packed_in(data, _LAYERS, _Inflater())

    def _packed_in(self, data: bytes, layers: int, inflater: "_Inflater") -> bool:
        if b"\0" in data and self.in_text(data.replace(b"\0", b"")):
            return True
        if layers == 0:
            return False
        return any(
            self.in_text(inner) or self._packed_in(inner, layers - 1, inflater)
            for unpack in (inflater.streams_in, _base64_readings)
            for inner in unpack(data)
        )


def _pattern_source(number: str) -> str:
    gap = "|".join(_spellings(separator) for separator in _SEPARATORS)
    # A gap never backtracks and a try spans a fixed count of digits, which bounds the reads of each byte.
    return f"(?:{gap}|{_PERCENT}[Aa]0|&nbsp;)*+".join(f"(?:{_spellings(digit)})" for digit in number)


def _spellings(character: str) -> str:
    percent = "".join(f"{_PERCENT}{_hex(byte, 2)}" for byte in character.encode())
    literal = re.escape(character)
    return f"{literal}|{percent}|{_BACKSLASH}u{_hex(ord(character), 4)}"


def _hex(value: int, width: int) -> str:
    return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in f"{value:0{width}x}")


def _base64_readings(data: bytes) -> Iterator[bytes]:
    """All long runs of base64 letters, joined and decoded from each of the four places a group can start."""
    for escape in _BASE64_ESCAPES:
        data = escape.sub(lambda found: _UNESCAPED.get(found[1].lower(), b""), data)
    data = data.replace(b"\r", b"").replace(b"\n", b"")
    mask = data.translate(_BASE64_MASK) + b" "
    runs, end = [], 0
    while (start := mask.find(_SHORTEST_RUN, end)) >= 0:
        end = mask.index(b" ", start)
        runs.append(data[start:end])
    if runs:
        letters = memoryview(b"".join(runs).translate(_URL_SAFE) + b"AAA")
        for skip in range(4):
            yield binascii.a2b_base64(letters[skip : len(letters) - (len(letters) - skip) % 4])


class _Inflater:
    """Unpacks compressed streams, within one allowance for all the bytes read and written."""

    def __init__(self) -> None:
        self._allowance = MAX_INFLATED_BYTES

    def streams_in(self, data: bytes) -> Iterator[bytes]:
        view = memoryview(data)
        if inflated := self._inflate(view, _RAW_DEFLATE):
            yield inflated
        if data.isascii():
            return
        for header in _COMPRESSED_STARTS:
            for found in header.finditer(data):
                if inflated := self._inflate(view[found.start() :], _GZIP_OR_ZLIB):
                    yield inflated

    def _inflate(self, data: memoryview, window: int) -> bytes:
        stream, parts = zlib.decompressobj(window), []
        for start in range(0, len(data), _CHUNK):
            try:
                parts.append(stream.decompress(data[start : start + _CHUNK]))
            except zlib.error:
                break
            self._allowance -= _CHUNK + len(parts[-1])
            if self._allowance < 0:
                raise TooLargeToSearch
            if stream.eof:
                break
        return b"".join(parts)
