"""The limits on a page.

The tree's builder holds them exactly. The parser before it has no bound on its time, so markup that would
keep it busy is refused on a rough count.
"""

import re

from upay3food_domain.errors import UnreadablePage
from upay3food_html.outline import Outline

MAX_BYTES = 16 * 1024 * 1024
MAX_ELEMENTS = 200_000
MAX_DEPTH = 512
MAX_ATTRIBUTES = 256

# The parser's time grows with the square of the depth, with the square of one tag's attributes, and with
# the tags times the formatting tags left open, which it opens again in each new block. Within these
# figures none of the three takes more than a second or two.
_FEW_TAGS = 10_000
_FEW_MARKS = 30_000
_FEW_REOPENINGS = 2_000_000
_FEW_LEFT_OPEN = 32
_ROUGH_DEPTH = 8 * MAX_DEPTH

# Every tag and every attribute follows one of these marks, so there are no more of them than marks.
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b"< \t\n\r\f/\"'"))
_FORMATTING = b"b big code em font i nobr s small strike strong tt u".split()
_FORMATTING_TAG = re.compile(rb"<(?:%b)[\s/>]" % b"|".join(_FORMATTING), re.IGNORECASE)
_ATTRIBUTE = rb"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_NO_CROWDED_TAG = re.compile(
    rb"(?:[^<]++|<(?![a-z])|<[^\s/>]++(?:>|(?:%b){0,%d}+[\s/]*+(?:>|\Z)))*+" % (_ATTRIBUTE, MAX_ATTRIBUTES)
)


def too_large() -> UnreadablePage:
    return UnreadablePage("the page is over the limit of 16 MB; save it as HTML only, without its images")


def too_many_elements() -> UnreadablePage:
    return UnreadablePage(
        "the page is over the limit of 200,000 elements; save the bag or checkout page alone"
    )


def too_deep() -> UnreadablePage:
    return UnreadablePage(
        "the page is nested deeper than the limit of 512 levels; save it again from the browser"
    )


def refuse_what_parses_slowly(utf8: bytes) -> None:
    marks = utf8.translate(None, _ALL_BUT_MARKS)
    tags = marks.count(b"<")
    if tags > 4 * MAX_ELEMENTS:
        raise too_many_elements()
    if tags <= _FEW_TAGS and len(marks) <= _FEW_MARKS:
        formatting = tags if tags**2 <= _FEW_REOPENINGS else len(_FORMATTING_TAG.findall(utf8))
        if formatting * tags <= _FEW_REOPENINGS:
            return
    outline = Outline(utf8)
    if not _NO_CROWDED_TAG.fullmatch(outline.markup):
        raise UnreadablePage(f"a tag is over the limit of {MAX_ATTRIBUTES} attributes; save the page again")
    if outline.opened() > MAX_ELEMENTS:
        raise too_many_elements()
    if outline.depth() > _ROUGH_DEPTH:
        raise too_deep()
    reopened = sum(count for name, count in outline.left_open().items() if name in _FORMATTING)
    if reopened > _FEW_LEFT_OPEN and reopened * tags > _FEW_REOPENINGS:
        raise too_many_elements()
