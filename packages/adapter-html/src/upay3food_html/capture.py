"""Reads what the capture script wrote.

A capture is a JSON object with `format`, `time` (milliseconds since 1970), `url` and `nodes`. In that flat
list, `[tag, flags, attributes]` opens an element, a string is text, and 0 closes the element last opened.
`boxes` has five integers for each seen text: its element's number, then left, top, right and bottom. It
stands apart from `nodes`, so that a script or a reader that knows no boxes works with one that does.
"""

import json
import re
from datetime import UTC, datetime, timedelta
from typing import Any

from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Element, Page
from upay3food_html.limits import MAX_BYTES, MAX_DEPTH, MAX_ELEMENTS

_FORMAT = 1
_HIDDEN, _STRUCK, _END = 1, 2, 0
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
# A page that cuts an emoji in two leaves half a surrogate pair, which no store or terminal accepts.
_ESCAPES = re.compile(r"(\\\\|\\ud[89ab]..\\ud[c-f]..)|\\ud[89a-f]..", re.IGNORECASE)


def parse_capture(text: str) -> Page:
    """The page in a capture. Raises `UnreadablePage` for anything else, and past a limit."""
    if len(text) > MAX_BYTES or len(text.encode(errors="replace")) > MAX_BYTES:
        raise UnreadablePage("capture.too_large")
    if "\\ud" in text:
        text = _ESCAPES.sub(lambda escape: escape[1] or "\ufffd", text)
    try:
        capture = json.loads(text)
    except (ValueError, RecursionError):
        raise UnreadablePage("capture.not_json") from None
    if not isinstance(capture, dict) or "format" not in capture:
        raise _damaged("format")
    if capture["format"] != _FORMAT:
        raise UnreadablePage("capture.other_version")
    if "past_limit" in capture:
        raise _past_limit(too_deep=capture["past_limit"] == "depth")
    url, nodes = capture.get("url"), capture.get("nodes")
    if not isinstance(url, str) or not isinstance(nodes, list):
        raise _damaged("nodes" if isinstance(url, str) else "url")
    elements = _tree(nodes)
    _place(elements, capture.get("boxes", []))
    return Page(elements[0], url or None, _time(capture.get("time")), measured=True)


def _time(milliseconds: object) -> datetime:
    if type(milliseconds) is not int or not 0 <= milliseconds < 10**14:
        raise _damaged("time")
    return _EPOCH + timedelta(milliseconds=milliseconds)


def _tree(nodes: list[Any]) -> list[Element]:
    """Every element in order, the root first."""
    top = current = Element("", {})
    elements: list[Element] = []
    depth = 0
    for node in nodes:
        kind = type(node)
        if kind is str:
            current.children.append(node)
        elif kind is list and len(node) == 3:
            depth += 1
            if depth > MAX_DEPTH or len(elements) >= MAX_ELEMENTS:
                raise _past_limit(too_deep=depth > MAX_DEPTH)
            tag, flags, attributes = node
            if type(tag) is not str or type(flags) is not int or type(attributes) is not dict:
                raise _damaged("nodes")
            for value in attributes.values():
                if type(value) is not str:
                    raise _damaged("nodes")
            element = Element(tag, attributes, current, flags & _HIDDEN > 0, flags & _STRUCK > 0)
            current.children.append(element)
            elements.append(element)
            current = element
        elif node == _END and current.parent is not None:
            depth -= 1
            current = current.parent
        else:
            raise _damaged("nodes")
    if current is not top or len(top.children) != 1 or not isinstance(root := top.children[0], Element):
        raise _damaged("nodes")
    root.parent = None
    return elements


def _place(elements: list[Element], boxes: object) -> None:
    if not isinstance(boxes, list) or len(boxes) % 5 or not {int}.issuperset(map(type, boxes)):
        raise _damaged("boxes")
    for number, left, top, right, bottom in zip(*[iter(boxes)] * 5, strict=True):
        if not 0 <= number < len(elements):
            raise _damaged("boxes")
        element = elements[number]
        if box := element.box:
            element.box = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
        else:
            element.box = left, top, right, bottom


def _damaged(part: str) -> UnreadablePage:
    return UnreadablePage("capture.damaged", part=part)


def _past_limit(*, too_deep: bool) -> UnreadablePage:
    return UnreadablePage("capture.too_deep" if too_deep else "capture.too_many_elements")
