"""A request or an answer as named values, which is all that a platform's row can speak of.

| Name | Holds |
|---|---|
| `:method`, `:host`, `:path` | Of a request. An answer has `:status`, and the address that it redirects to |
| `:navigation` | `true` for a request that loads a page, else `false` |
| `:text` | The whole body, unparsed |
| `?name` | A field of the query, or of the redirect's query |
| `header:name` | A request's header |
| `a.b.*.c` | A field of a form or of JSON, where `*` is any place in a list. `:value` is a bare JSON value |
"""

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from urllib.parse import parse_qsl, unquote

from upay3food_domain.web.requests import BrowserRequest, ShopAnswer

_URL = re.compile(r"(?:(?:\w+:)?//(?P<host>[^/?#]*))?(?P<path>[^?#]*)\??(?P<query>[^#]*)")
_PART = re.compile(r'; name="([^"\r\n]*)"\r\n\r\n([^\r]*)')


class HttpMessage:
    """The query and the body are parsed only when a name asks for them."""

    def __init__(self, url: str, head: Mapping[str, str], body: bytes | None) -> None:
        parts = _URL.match(url)
        assert parts
        self._query, self._body = parts["query"], body
        path = re.sub(r"/+", "/", unquote(parts["path"]))
        self._head = {":host": parts["host"] or "", ":path": path, **head}

    def __getitem__(self, name: str) -> list[str]:
        if name.startswith("?"):
            return self._query_fields.get(name[1:], [])
        if name in self._head:
            return [self._head[name]]
        if name == ":text":
            return [self.text]
        return [] if name.startswith("header:") else self.fields.get(name, [])

    @cached_property
    def text(self) -> str:
        return (self._body or b"").decode("utf-8-sig", "replace")

    @cached_property
    def _query_fields(self) -> Mapping[str, list[str]]:
        return _gathered(parse_qsl(self._query) if self._query else ())

    @cached_property
    def fields(self) -> Mapping[str, list[str]]:
        try:
            data = json.loads(self.text, parse_float=str)
            return _gathered((name or ":value", value) for name, value in json_leaves(data, any_place="*"))
        except (ValueError, RecursionError):
            is_request = ":method" in self._head
            return _gathered((_PART.findall(self.text) or parse_qsl(self.text)) if is_request else ())


def of_request(request: BrowserRequest) -> HttpMessage:
    headers = {f"header:{name.lower()}": value for name, value in request.headers.items()}
    head = {":method": request.method, ":navigation": "true" if request.is_navigation else "false"}
    return HttpMessage(request.url, head | headers, request.body)


def of_answer(answer: ShopAnswer) -> HttpMessage:
    return HttpMessage(answer.location, {":status": str(answer.status)}, answer.body)


def cost_of(name: str) -> int:
    """Ranks names by the work of looking at them: the head, the query, the body's text, then its fields."""
    if name == ":text":
        return 2
    if name.startswith((":", "header:")) and name != ":value":
        return 0
    return 1 if name.startswith("?") else 3


def json_leaves(value: object, path: str = "", any_place: str | None = None) -> Iterator[tuple[str, str]]:
    """Each plain value with its dotted path. A place in a list is its number, or `any_place`."""
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            name = any_place if any_place and isinstance(value, list) else key
            yield from json_leaves(inner, f"{path}.{name}" if path else str(name), any_place)
    else:
        yield path, value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _gathered(pairs: Iterable[tuple[str, str]]) -> Mapping[str, list[str]]:
    gathered = defaultdict(list)
    for name, value in pairs:
        gathered[name].append(value)
    return gathered
