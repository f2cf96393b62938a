"""The fields of a JSON or form text, each with its place, so that one can change and no other byte does."""

import json
import re
from collections.abc import Iterator
from typing import NamedTuple, NoReturn, Protocol
from urllib.parse import unquote_plus

from upay3food_domain.paying.vault.refusal import Refusal, invalid_fields

JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[{}\[\]]|[^\s"{}\[\],:]+')
_MAX_FORM_FIELDS = 10_000


class Slot(NamedTuple):
    """A field's value, decoded, and where its spelling lies. `bare` is a JSON value with no quotes."""

    value: str
    start: int
    end: int
    bare: bool = False


class RequestFields(Protocol):
    def find(self, name: str) -> Slot | None:
        """The one field of this name. One that a processor could read in two ways is refused."""


class JsonFields:
    """Fields named by dotted paths."""

    def __init__(self, text: str) -> None:
        if not is_json(text) or not text.lstrip().startswith("{"):
            raise invalid_fields("the body is not a JSON object")
        self._root = text.index("{")
        self._members: dict[tuple[int, str], list[tuple[str, re.Match[str]]]] = {}
        for parent, name, token in _members(text):
            # Some servers match names whatever their case.
            self._members.setdefault((parent, name.casefold()), []).append((name, token))

    def find(self, name: str) -> Slot | None:
        parent = self._root
        for step in name.split("."):
            if not (found := self._members.get((parent, step.casefold()))):
                return None
            if len(found) > 1 or found[0][0] != step:
                raise _doubled(name)
            token = found[0][1]
            parent = token.start()
        if token[0].startswith('"'):
            return Slot(json.loads(token[0]), token.start() + 1, token.end() - 1)
        return Slot("" if token[0] == "null" else token[0], token.start(), token.end(), bare=True)


class FormFields:
    """The fields of a form body or a query."""

    def __init__(self, text: str) -> None:
        if text.count("&") + text.count(";") > _MAX_FORM_FIELDS:
            raise invalid_fields("the form has too many fields")
        self._fields: dict[tuple[str, ...], list[tuple[str, Slot]]] = {}
        for pair in re.finditer(r"(?<![^&])([^&=]*)=?([^&]*)", text):
            self._add(pair[1], Slot(unquote_plus(pair[2]), *pair.span(2)))
            # Some servers also split at a semicolon. What follows one is never filled, but it can double.
            for hidden in pair[0].split(";")[1:]:
                self._add(f" {hidden.partition('=')[0]}", Slot("", 0, 0))

    def _add(self, spelling: str, slot: Slot) -> None:
        name = unquote_plus(spelling)
        self._fields.setdefault(_words(name), []).append((name, slot))

    def find(self, name: str) -> Slot | None:
        found = self._fields.get(_words(name), [])
        if len(found) > 1 or (found and found[0][0] != name):
            raise _doubled(name)
        return found[0][1] if found else None


def is_json(text: str) -> bool:
    try:
        json.loads(text, parse_int=str, parse_float=str, parse_constant=_not_json)
    except (ValueError, RecursionError):
        return False
    return True


def _not_json(constant: str) -> NoReturn:
    raise ValueError(constant)


def _members(text: str) -> Iterator[tuple[int, str, re.Match[str]]]:
    """Each member in valid JSON: where its object starts, its name, and the first token of its value."""
    open_at: list[int] = []
    name = None
    for token in JSON_TOKEN.finditer(text):
        if token[0] in ("}", "]"):
            open_at.pop()
        elif name is None and open_at and text[open_at[-1]] == "{":
            name = json.loads(token[0])
        else:
            if name is not None:
                yield open_at[-1], name, token
            if token[0] in ("{", "["):
                open_at.append(token.start())
            name = None


def _doubled(name: str) -> Refusal:
    return invalid_fields(f"{name} is doubled or oddly spelt")


def _words(name: str) -> tuple[str, ...]:
    """What is left of a name once servers have forgiven its case, brackets and spaces."""
    return tuple(re.findall(r"[^\[\].\s\0]+", name.casefold()))
