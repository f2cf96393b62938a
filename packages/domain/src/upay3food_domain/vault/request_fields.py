"""The fields of a JSON or form text, each with its place, so that one can change and no other byte does."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn, Protocol
from urllib.parse import unquote_plus

from upay3food_domain.vault.refusal import InvalidCardFields, Refusal

JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s"{}\[\],:]+')
_MAX_FORM_FIELDS = 10_000


class Slot(NamedTuple):
    """A field's value, decoded, and where its spelling lies. `bare` is a JSON value with no quotes.

    `within` is the place of each array entry that a `*` stood for on the way to it.
    """

    value: str
    start: int
    end: int
    bare: bool = False
    within: tuple[int, ...] = ()


class RequestFields(Protocol):
    def find(self, name: str) -> list[Slot]:
        """The fields of this name. One that a processor could read in two ways is refused."""

    def __iter__(self) -> Iterator[tuple[str, Slot]]:
        """Every field, under its own last name."""


class JsonFields:
    """Fields named by dotted paths, in which `*` is each entry of an array."""

    def __init__(self, text: str) -> None:
        if not is_json(text) or not text.lstrip().startswith(("{", "[")):
            raise InvalidCardFields("vault.body_not_json")
        self._root = len(text) - len(text.lstrip())
        self._members: dict[tuple[int, str | None], list[tuple[str | None, re.Match[str]]]] = {}
        for parent, name, token in _members(text):
            # Some servers match names whatever their case.
            self._members.setdefault((parent, name and name.casefold()), []).append((name, token))

    def find(self, name: str) -> list[Slot]:
        slots = [Slot("", self._root, self._root, bare=True)]
        for step in name.split("."):
            slots = [inner for outer in slots if outer.bare for inner in self._inside(outer, step, name)]
        return slots

    def __iter__(self) -> Iterator[tuple[str, Slot]]:
        return ((name or "", _slot(token)) for found in self._members.values() for name, token in found)

    def _inside(self, outer: Slot, step: str, name: str) -> list[Slot]:
        if step == "*":
            entries = self._members.get((outer.start, None), [])
            return [_slot(token, (*outer.within, token.start())) for _, token in entries]
        found = self._members.get((outer.start, step.casefold()), [])
        if len(found) > 1 or (found and found[0][0] != step):
            raise _doubled(name)
        return [_slot(token, outer.within) for _, token in found]


class FormFields:
    """The fields of a form body or a query."""

    def __init__(self, text: str) -> None:
        if text.count("&") + text.count(";") > _MAX_FORM_FIELDS:
            raise InvalidCardFields("vault.too_many_fields")
        self._fields: dict[tuple[str, ...], list[tuple[str, Slot]]] = {}
        for pair in re.finditer(r"(?<![^&])([^&=]*)=?([^&]*)", text):
            self._add(pair[1], Slot(unquote_plus(pair[2]), *pair.span(2)))
            # Some servers also split at a semicolon. What follows one is never filled, but it can double.
            for hidden in pair[0].split(";")[1:]:
                self._add(f" {hidden.partition('=')[0]}", Slot("", 0, 0))

    def _add(self, spelling: str, slot: Slot) -> None:
        name = unquote_plus(spelling)
        self._fields.setdefault(_words(name), []).append((name, slot))

    def find(self, name: str) -> list[Slot]:
        found = self._fields.get(_words(name), [])
        if len(found) > 1 or (found and found[0][0] != name):
            raise _doubled(name)
        return [slot for _, slot in found]

    def __iter__(self) -> Iterator[tuple[str, Slot]]:
        return (("".join(words[-1:]), slot) for words, found in self._fields.items() for _, slot in found)


def is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=str, parse_float=str, parse_constant=_not_json)
    except (ValueError, RecursionError):
        return False
    return True


def _not_json(constant: str) -> NoReturn:
    raise ValueError(constant)


def _members(text: str) -> Iterator[tuple[int, str | None, re.Match[str]]]:
    """Each value in valid JSON: where its object or array starts, its name if any, and its first token."""
    open_at: list[int] = []
    name = None
    for token in JSON_TOKEN.finditer(text):
        if token[0] in ("}", "]"):
            open_at.pop()
        elif name is None and open_at and text[open_at[-1]] == "{":
            name = json.loads(token[0])
        else:
            if open_at:
                yield open_at[-1], name, token
            if token[0] in ("{", "["):
                open_at.append(token.start())
            name = None


def _slot(token: re.Match[str], within: tuple[int, ...] = ()) -> Slot:
    if token[0].startswith('"'):
        return Slot(json.loads(token[0]), token.start() + 1, token.end() - 1, within=within)
    return Slot("" if token[0] == "null" else token[0], token.start(), token.end(), True, within)


def _doubled(name: str) -> Refusal:
    return InvalidCardFields("vault.field_doubled", field=name)


def _words(name: str) -> tuple[str, ...]:
    """What is left of a name once servers have forgiven its case, brackets and spaces."""
    return tuple(re.findall(r"[^\[\].\s\0]+", name.casefold()))
