"""A card request with its values taken out: enough to write a profile from, and nothing that was typed."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from urllib.parse import parse_qsl, urlsplit

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.number_forms import holds_number
from upay3food_domain.result import Result
from upay3food_domain.web.http_message import json_leaves
from upay3food_domain.web.requests import BrowserRequest

_MAX_FIELDS = 100
_MAX_NAME = 120
_WORD = re.compile(r"[A-Za-z_.-]{0,40}[0-9]{0,2}")
_EVERY_REQUESTS = re.compile(r"sec-.*|accept(-.*)?|user-agent|referer|content-(type|length)")


@dataclass(frozen=True, slots=True)
class RequestShape(Result):
    """The outline of a card request.

    `fields` and `query` pair each name with `placeholder`, `text`, `empty`, or its digits, as `99/99`.
    """

    method: str
    path: str
    encoding: str
    fields: Mapping[str, str]
    query: Mapping[str, str]
    headers: tuple[str, ...]


def shape_of(request: BrowserRequest, placeholder: HeldPlaceholder) -> RequestShape:
    def described(pairs: Iterator[tuple[str, str]]) -> Mapping[str, str]:
        return {
            placeholder.masked(name)[:_MAX_NAME]: _kind(value, placeholder.number)
            for name, value in islice(pairs, _MAX_FIELDS)
        }

    url = urlsplit(request.url)
    encoding, fields = _fields_of(request)
    names = (placeholder.masked(name.lower())[:_MAX_NAME] for name in request.headers)
    return RequestShape(
        method=placeholder.masked(request.method),
        path="/".join(part if _WORD.fullmatch(part) else "{id}" for part in url.path.split("/")),
        encoding=encoding,
        fields=described(fields),
        query=described(iter(parse_qsl(url.query, keep_blank_values=True))),
        headers=tuple(sorted(name for name in names if not _EVERY_REQUESTS.fullmatch(name))),
    )


def _fields_of(request: BrowserRequest) -> tuple[str, Iterator[tuple[str, str]]]:
    text = (request.body or b"").decode("utf-8", "replace")
    if not text:
        return "query", iter(())
    if "x-www-form-urlencoded" in (request.header("content-type") or ""):
        return "form", iter(parse_qsl(text, keep_blank_values=True) if "=" in text else ())
    try:
        return "json", iter(list(islice(json_leaves(json.loads(text)), _MAX_FIELDS)))
    except (ValueError, RecursionError):
        return "other", iter(())


def _kind(value: str, number: str) -> str:
    if holds_number(value, number):
        return "placeholder"
    if re.fullmatch(r"[0-9/ -]{1,9}", value):
        return re.sub(r"[0-9]", "9", value)
    return "text" if value else "empty"
