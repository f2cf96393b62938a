"""The parser has no bound on its time, so markup that would keep it busy is refused on a rough count."""

import re

from upay3food_domain.errors import UnreadablePage
from upay3food_html.limits import MAX_DEPTH, MAX_ELEMENTS
from upay3food_html.outline import Outline, without_leaves

_MAX_ATTRIBUTES = 256

# The parser's time grows with the square of the depth, with the square of one tag's attributes, and with
# the tags times the formatting tags left open, which it opens again in each new block. Within these
# figures none of the three takes more than a second or two, so none is looked for.
_FEW_TAGS = 10_000
_FEW_MARKS = 30_000
_FEW_REOPENINGS = 2_000_000
_FEW_LEFT_OPEN = 32
_ROUGH_DEPTH = 8 * MAX_DEPTH

# Every tag and every attribute follows one of these marks, so there are no more of them than marks.
_ALL_BUT_MARKS = bytes(set(range(256)) - set(b"< \t\n\r\f/\"'"))
_FORMATTING = b"b big code em font i nobr s small strike strong tt u".split()
_NOT_CLOSED_AT_ONCE = re.compile(rb"<(%b)(?=[\s/>])[^<]*+(?!</\1>)" % b"|".join(_FORMATTING))
_ATTRIBUTE = rb"""[\s/]*+[^\s/>][^\s/>=]*+(?:\s*+=\s*+(?:"[^"]*+"?|'[^']*+'?|[^\s>]*+))?+"""
_NO_CROWDED_TAG = re.compile(
    rb"(?:[^<]++|<(?![a-z])|<[^\s/>]++(?:>|(?:%b){0,%d}+[\s/]*+(?:>|\Z)))*+" % (_ATTRIBUTE, _MAX_ATTRIBUTES)
)


def refuse_what_parses_slowly(utf8: bytes) -> None:
    marks = utf8.translate(None, _ALL_BUT_MARKS)
    tags = marks.count(b"<")
    if tags > 4 * MAX_ELEMENTS:
        raise UnreadablePage("saved_page.too_many_elements")
    if len(marks) > _FEW_MARKS and not _NO_CROWDED_TAG.fullmatch(without_leaves(utf8)):
        raise UnreadablePage("saved_page.too_many_attributes", limit=_MAX_ATTRIBUTES)
    few = max(_FEW_LEFT_OPEN, _FEW_REOPENINGS // (tags + 1))
    if tags <= few or (tags <= _FEW_TAGS and len(_NOT_CLOSED_AT_ONCE.findall(utf8.lower())) <= few):
        return
    outline = Outline(utf8)
    if outline.depth() > _ROUGH_DEPTH:
        raise UnreadablePage("saved_page.too_deep")
    if sum(count for name, count in outline.left_open().items() if name in _FORMATTING) > few:
        raise UnreadablePage("saved_page.too_many_elements")
