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
        raise _past_limit("size")
    if "\\ud" in text:
        text = _ESCAPES.sub(lambda escape: escape[1] or "\ufffd", text)
    try:
        capture = json.loads(text)
    except (ValueError, RecursionError):
        raise _malformed("it is not JSON") from None
    if not isinstance(capture, dict) or "format" not in capture:
        raise _malformed("it names no format")
    if capture["format"] != _FORMAT:
        raise UnreadablePage(
            "the capture is from another version of upay3food; "
            "run `upay3food extension install`, then reload the extension"
        )
    if "past_limit" in capture:
        raise _past_limit(capture["past_limit"])
    url, nodes = capture.get("url"), capture.get("nodes")
    if not isinstance(url, str) or not isinstance(nodes, list):
        raise _malformed("its url or nodes are missing")
    elements = _tree(nodes)
    _place(elements, capture.get("boxes", []))
    return Page(elements[0], url or None, _time(capture.get("time")), measured=True)


def _time(milliseconds: object) -> datetime:
    if type(milliseconds) is not int or not 0 <= milliseconds < 10**14:
        raise _malformed("its time is not a time")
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
        elif kind is list:
            depth += 1
            if depth > MAX_DEPTH or len(elements) >= MAX_ELEMENTS:
                raise _past_limit("depth" if depth > MAX_DEPTH else "elements")
            element = _element(node, current)
            current.children.append(element)
            elements.append(element)
            current = element
        elif node == _END and current.parent is not None:
            depth -= 1
            current = current.parent
        else:
            raise _malformed("it holds an unknown node")
    if current is not top or len(top.children) != 1 or not isinstance(root := top.children[0], Element):
        raise _malformed("it is not one whole tree")
    root.parent = None
    return elements


def _place(elements: list[Element], boxes: object) -> None:
    if not isinstance(boxes, list) or len(boxes) % 5 or not {int}.issuperset(map(type, boxes)):
        raise _malformed("its boxes are damaged")
    for number, left, top, right, bottom in zip(*[iter(boxes)] * 5, strict=True):
        if not 0 <= number < len(elements):
            raise _malformed("a box belongs to no element")
        element = elements[number]
        if box := element.box:
            element.box = min(left, box[0]), min(top, box[1]), max(right, box[2]), max(bottom, box[3])
        else:
            element.box = left, top, right, bottom


def _element(node: list[Any], parent: Element) -> Element:
    if len(node) == 3:
        tag, flags, attributes = node
        if type(tag) is str and type(flags) is int and type(attributes) is dict:
            for value in attributes.values():
                if type(value) is not str:
                    break
            else:
                return Element(tag, attributes, parent, flags & _HIDDEN > 0, flags & _STRUCK > 0)
    raise _malformed("it holds a damaged element")


def _malformed(why: str) -> UnreadablePage:
    return UnreadablePage(f"this is not a capture of a page: {why}; reload the page and try again")


def _past_limit(which: object) -> UnreadablePage:
    limit = {"depth": f"{MAX_DEPTH} levels", "elements": f"{MAX_ELEMENTS:,} elements"}.get(
        str(which), "16 MB"
    )
    return UnreadablePage(f"the page is past the limit of {limit}; open the bag or the checkout on its own")
