"""A card number that a form took in several boxes, and sends as neighbouring fields in any order."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple
from urllib.parse import unquote

# How cards are printed, besides in fours and in halves.
_PRINTED = ((4, 3, 3, 3), (4, 4, 5), (4, 6, 4), (4, 6, 5), (4, 5, 6), (4, 4, 4, 7), (6, 13))
_NEAR_FIELDS = 24
_NEAR_BYTES = 2048

_PART_HEAD = re.compile(r'\r\ncontent-disposition:[^\r"]*"([^"\r]*)"[^\r]*\r\n(?:[^\r]+\r\n){0,3}\r\n', re.I)
_BETWEEN_FIELDS = re.compile(r"[&,;/?#|]|\r\n--")
_FIELD = re.compile(r"""(?:(.*)[=:\[])?[\s"'+]*+([0-9]++)[\s"'+}\])]*+""", re.DOTALL)
_OF_A_CARD = re.compile(r"card|cart[aã]o|tarjeta|cc(?![a-z])", re.I)
_OF_SOMETHING_ELSE = re.compile(r"price|total|amount|cents|cost|year|quantity|qty|pre[cç]o|valor", re.I)


class _Field(NamedTuple):
    place: int
    name: str
    digits: str


class NumberGroups:
    """The search for one number's groups. It is linear, and parses only what is near the last digits."""

    def __init__(self, number: str) -> None:
        groupings = list(_groupings(number))
        self._groupings = [Counter(groups) for groups in groupings]
        # The last digits are a placeholder's own; its first are shared, and look like a round price.
        self._ending = number[-min(len(groups[-1]) for groups in groupings) :].encode()

    def in_fields(self, data: bytes) -> bool:
        at = data.find(self._ending)
        while at >= 0:
            after = at + len(self._ending)
            if data[after : after + 1].isdigit():
                at = data.find(self._ending, at + 1)
                continue
            if self._in_stretch(data, max(0, at - _NEAR_BYTES), at + 2 * _NEAR_BYTES):
                return True
            at = data.find(self._ending, at + _NEAR_BYTES)
        return False

    def _in_stretch(self, data: bytes, start: int, end: int) -> bool:
        text = data[start:end].decode("utf-8", "replace")
        possible = [groups for groups in self._groupings if all(text.count(g) >= groups[g] for g in groups)]
        if not possible:
            return False
        # A field that the stretch cuts through is spoilt, lest the rest of a longer number pass for a group.
        fields = list(_number_fields(f"{'x' * (start > 0)}{text}{'x' * (end < len(data))}"))
        return any(_are_neighbours(groups, fields) for groups in possible)


def _groupings(number: str) -> Iterator[list[str]]:
    size = len(number)
    fours = (4,) * (size // 4)
    usual = [(*fours, size % 4), (*fours[1:], 4 + size % 4), (8, size - 8)]
    for widths in {*usual, *(widths for widths in _PRINTED if sum(widths) == size)}:
        yield [number[start:end] for start, end in pairwise([0, *accumulate(widths)]) if end > start]


def _number_fields(text: str) -> Iterator[_Field]:
    """Each field that holds only digits, of an address, a form, multipart or JSON, or one inside another."""
    plain = _PART_HEAD.sub(r"\1=", unquote(unquote(text))).replace("\\", "")
    name = ""
    for place, piece in enumerate(_BETWEEN_FIELDS.split(plain)):
        found = _FIELD.fullmatch(piece)
        # The later members of a list have the name of its first.
        name = "" if found is None else name if found[1] is None else found[1][-80:].split("\n")[-1]
        if found and (_OF_A_CARD.search(name) or not _OF_SOMETHING_ELSE.search(name)):
            yield _Field(place, name, found[2])


def _are_neighbours(groups: Counter[str], fields: Sequence[_Field]) -> bool:
    ours = [field for field in fields if field.digits in groups]
    if len(groups) == 1:
        return any(_are_boxes(run, groups.total()) for run in _runs(ours))
    for at, first in enumerate(ours):
        near = (each for each in ours[at : at + _NEAR_FIELDS] if each.place - first.place < _NEAR_FIELDS)
        if Counter(field.digits for field in near) >= groups:
            return True
    return False


def _runs(fields: Sequence[_Field]) -> Iterator[Sequence[_Field]]:
    gaps = [at for at in range(1, len(fields)) if fields[at].place - fields[at - 1].place >= _NEAR_FIELDS]
    return (fields[start:end] for start, end in pairwise([0, *gaps, len(fields)]))


def _are_boxes(run: Sequence[_Field], boxes: int) -> bool:
    """Equal groups need more evidence, since ordinary data repeats a value too, as down a column."""
    if sum(1 for field in run if _OF_A_CARD.search(field.name)) >= boxes:
        return True
    # One more may be the CVC, or the last four digits on their own.
    if not boxes <= len(run) <= boxes + 1:
        return False
    names = [re.sub(r"\W", "", field.name.rpartition("{")[2]) for field in run]
    is_a_list = run[-1].place - run[0].place < len(run)
    return is_a_list or len(set(names)) >= boxes or set(names) == {"value"}
