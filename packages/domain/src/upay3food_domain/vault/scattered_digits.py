"""Whether a reader could still put a number together from a text, whatever stands between its digits.

Requests are searched for the forms in which a page sends a number, quickly and with no false alarm. An answer
is short and goes to the agent, so here a doubt counts as yes.
"""

import binascii
import html
import re
import unicodedata
from collections import deque
from collections.abc import Iterator
from functools import reduce
from operator import or_
from urllib.parse import unquote

from upay3food_domain.cards.unpacking import Inflater, TooLargeToSearch, base64_readings

# What separates two pieces can hold digits of its own, as `</h1><h2>` and `","part2":"` do.
_FOREIGN_RUNS = 3
_LAYERS = 2
_ESCAPE = re.compile(r"\\+(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2}))|\\+")
_TAG = re.compile(r"<[^<>]*+>")
_HEX = re.compile(r"(?:[0-9a-fA-F]{2}[ ,:\r\n-]{0,2}+){12,}+[0-9a-fA-F]?")
_SAYS_LAST = re.compile(r"(?:[*•x]{4}|last_?4|last|ending|final)\D*$", re.IGNORECASE)
_LEGIBLE = re.compile(r"[\t-~\x80-\xff\0]{12,}")


def gives_away(text: str, number: str) -> bool:
    try:
        return any(_holds(reading, number) for reading in _readings(text, _LAYERS, Inflater()))
    except TooLargeToSearch:
        return True


def _readings(text: str, layers: int, inflater: Inflater) -> Iterator[str]:
    """The text as it is, unescaped, without markup, and then all that for what it has packed."""
    plain = _unescaped(_unescaped(text))
    yield from {text, plain, _TAG.sub(" ", plain)}
    if layers:
        for packed in _packed(plain):
            for inner in (packed, *inflater.streams_in(packed)):
                legible = "!".join(_LEGIBLE.findall(inner.decode("latin-1")))
                yield from _readings(legible, layers - 1, inflater) if legible else ()


def _packed(text: str) -> Iterator[bytes]:
    yield from base64_readings(text.encode("ascii", "replace"))
    if letters := re.sub(r"[^0-9a-fA-F]", "", "".join(_HEX.findall(text.replace("0x", "")))):
        for run in (letters, letters[1:]):
            yield binascii.a2b_hex(run[: len(run) // 2 * 2])


def _unescaped(text: str) -> str:
    text = _ESCAPE.sub(lambda found: chr(int(found[1] or found[2] or "20", 16)), text)
    # `html` cannot read a reference of thousands of digits, which is no character anyway.
    return unicodedata.normalize("NFKC", html.unescape(re.sub(r"&#(?=[0-9]{99})", " ", unquote(text))))


def _holds(text: str, number: str) -> bool:
    """Whether runs of digits, in order and with few others between them, spell the number."""
    if f"{int(number):x}" in text.lower():
        return True
    places = [sum(1 << at for at, digit in enumerate(number) if int(digit) == value) for value in range(10)]
    # Bit n of a state says that the first n + 1 digits have been read.
    whole, recent = 1 << len(number) - 1, deque([0], _FOREIGN_RUNS + 1)
    for found in re.finditer(r"\d+", text):
        # Answers show both ends of a number. Where its digits repeat, those must not pass for its middle.
        run = found[0]
        state = 0 if run in (number[:6], number[:8]) else reduce(or_, recent)
        for digit in run:
            state = (state << 1 | 1) & places[int(digit)]
            if state & whole:
                return True
        is_the_end = run == number[-4:] and _SAYS_LAST.search(text, max(found.start() - 24, 0), found.start())
        recent.append(0 if is_the_end else state)
    return False
