"""Every form in which a card number is looked for. Each search is linear in what is searched."""

import re
from collections.abc import Iterable
from functools import cached_property
from itertools import groupby

from upay3food_domain.cards.unpacking import (
    BASE64_LETTERS,
    Inflater,
    TooLargeToSearch,
    base64_readings,
    marking,
    runs_of,
)


def _hex(value: int, width: int) -> str:
    return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in f"{value:0{width}x}")


def _any_hex(values: Iterable[int], width: int) -> str:
    """Grouped by all but the last digit, so that an escape of something else is rejected in few steps."""
    groups = groupby(sorted(values), key=lambda value: value // 16)
    return "|".join(
        f"{_hex(high, width - 1)}[{''.join(f'{v % 16:x}{v % 16:X}' for v in group)}]"
        for high, group in groups
    )


_SEPARATORS = " -.+\t\u00a0\u202f\u2007\u2009\u2010\u2011\u2013"
_PERCENT = "%(?:2525|25|)"
_BACKSLASH = rf"(?:\\|{_PERCENT}5[Cc]){{1,4}}"
_GAP_BYTES = bytes(sorted(set(_SEPARATORS.encode())))
# Each takes away an escaped separator whole, or an escaped digit's prefix, which leaves the digit.
_JSON_TAIL = f"u(?:003(?=[0-9])|{_any_hex(map(ord, _SEPARATORS), 4)})"
_PERCENT_TAIL = f"(?:3(?=[0-9])|{_any_hex(_GAP_BYTES, 2)}|5[Cc](?:{_JSON_TAIL}|))"
_PERCENT_GAP = re.compile(f"{_PERCENT}{_PERCENT_TAIL}".encode())
_JSON_GAP = re.compile(rf"\\{_JSON_TAIL}".encode())
_UTF16_FILLING = b"\0" + _SEPARATORS.encode("utf-16-le")
_TEXT = marking(BASE64_LETTERS + _GAP_BYTES + _UTF16_FILLING + b"%\\&;\r\n")
_LAYERS = 2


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
        self._number = number
        # What precedes the number can make its first digits look like the end of an escape.
        self._tail = number[4:].encode()

    @cached_property
    def _pattern(self) -> re.Pattern[bytes]:
        """Compiling it costs more than all the rest of a relayed call, and most searches never need it."""
        # A no-break space is one byte in Latin-1 and two in UTF-8.
        return re.compile(_pattern_source(self._number).encode().replace(b"\xc2\xa0", b"\xc2?\xa0"))

    def in_text(self, data: bytes) -> bool:
        # The first search is many times quicker than the pattern, and finds whatever the pattern does.
        if not data or self._tail not in _without_gaps(data):
            return False
        return self._number.encode() in data or self._pattern.search(data) is not None

    def packed_in(self, data: bytes) -> bool:
        """Whether it is inside base64, gzip, deflate or UTF-16, or one of those inside another."""
        return self._packed_in(data, data, _LAYERS, Inflater())

    def _packed_in(self, data: bytes, text: bytes, layers: int, inflater: Inflater) -> bool:
        """`text` is `data`, less any noise that is known to hold neither the number nor base64."""
        if b"\0" in text and self.in_text(text.translate(None, _UTF16_FILLING)):
            return True
        if layers == 0:
            return False
        for inner in inflater.streams_in(data):
            if self.in_text(inner) or self._packed_in(inner, inner, layers - 1, inflater):
                return True
        for inner in base64_readings(text) if text else ():
            # At least three of the four readings are noise, which is cheaper to drop than to search.
            legible = b"!".join(runs_of(_TEXT, inner, 12))
            if self.in_text(legible) or self._packed_in(inner, legible, layers - 1, inflater):
                return True
        return False


def _without_gaps(data: bytes) -> bytes:
    if b"%" in data:
        data = _PERCENT_GAP.sub(b"", data)
    if b"\\" in data:
        data = _JSON_GAP.sub(b"", data)
    if b"&" in data and b";" in data:
        data = data.replace(b"&nbsp;", b"")
    return data.translate(None, _GAP_BYTES + b"\\")


def _pattern_source(number: str) -> str:
    # A gap never backtracks and a try spans a fixed count of digits, which bounds the reads of each byte.
    return _GAP.join(f"(?:{_spellings(digit)})" for digit in number)


def _spellings(character: str) -> str:
    percent = "".join(f"{_PERCENT}{_hex(byte, 2)}" for byte in character.encode())
    literal = re.escape(character)
    return f"{literal}|{percent}|{_BACKSLASH}u{_hex(ord(character), 4)}"


_GAP = f"(?:{'|'.join(map(_spellings, _SEPARATORS))}|{_PERCENT}[Aa]0|&nbsp;)*+"
