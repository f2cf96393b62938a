"""A file that stops midway. What is missing may be a fee, so the rest is not read."""

import re

from upay3food_domain.errors import UnreadablePage
from upay3food_html.outline import Outline

_END_OF_PAGE = re.compile(rb"</(?:html|body)\s*>", re.IGNORECASE)
_IN_HEAD = {b"html", b"head", b"/head", b"meta", b"link", b"base"}
_OPTIONAL_ENDS = {b"dt", b"dd", b"rt", b"rp", b"optgroup"}
_PAST_THE_END = b"\0"


def refuse_truncated(utf8: bytes) -> None:
    """`</html>` may be left out, so its absence alone proves nothing."""
    if _END_OF_PAGE.search(utf8[-64:]):
        return
    outline = Outline(utf8 + _PAST_THE_END)
    names = outline.counts.keys()
    if not names.isdisjoint((b"/html", b"/body")):
        return
    markup = outline.markup.removesuffix(_PAST_THE_END)
    in_raw_text = len(markup) == len(outline.markup)
    in_tag = re.search(rb"<(?:[a-z/!]|$)", markup[markup.rfind(b">") + 1 :].rstrip())
    in_head = b"head" in names and names <= _IN_HEAD
    is_document = not names.isdisjoint((b"html", b"body"))
    in_element = outline.left_open().keys() - _OPTIONAL_ENDS and (
        is_document or not markup.rstrip().endswith(b">")
    )
    if in_raw_text or in_tag or in_head or in_element:
        raise UnreadablePage("saved_page.truncated")
