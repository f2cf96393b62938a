"""Pages as browsers save them: `.html` and `.mhtml`, in any of the usual encodings."""

import codecs
import gc
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page
from upay3food_html import mhtml, tree
from upay3food_html.decoding import require_markup, text_of
from upay3food_html.limits import MAX_BYTES, check_markup, too_large

_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+?)(?:\s|-->)"
)
_CHALLENGE_TITLE = re.compile(
    r"just a moment\W*$|um momento\W*$|attention required|access denied|acesso negado|checking your browser"
    r"|access to this page has been denied|verify(?:ing)? (?:that )?you are (?:a )?human",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class SavedPage:
    """A file that has passed every check, in a form that a browser opens without guessing its encoding."""

    content: bytes
    suffix: Literal[".html", ".mhtml"]
    url: str | None
    observed_at: datetime


def parse_saved_page(
    data: bytes, *, url: str | None = None, observed_at: datetime | None = None, modified_at: datetime
) -> Page:
    """`url` and `observed_at` outrank what the file records; `modified_at` is the last resort.

    Raises `UnreadablePage`, with the cause and the fix, for what is no page or is past a limit.
    """
    return _read(data, url, observed_at, modified_at)[0]


def prepare_for_rendering(
    data: bytes, *, url: str | None = None, observed_at: datetime | None = None, modified_at: datetime
) -> SavedPage:
    """The same checks as `parse_saved_page`, for a file that a browser is to measure."""
    page, markup = _read(data, url, observed_at, modified_at)
    if markup is None:
        return SavedPage(data.removeprefix(codecs.BOM_UTF8), ".mhtml", page.url, page.observed_at)
    return SavedPage(markup.encode("utf-8-sig", "replace"), ".html", page.url, page.observed_at)


def _read(
    data: bytes, url: str | None, observed_at: datetime | None, modified_at: datetime
) -> tuple[Page, str | None]:
    """The page, and its markup unless the file is an archive."""
    if len(data) > MAX_BYTES:
        raise too_large()
    unmarked = data.removeprefix(codecs.BOM_UTF8)
    archived = mhtml.unpack(unmarked) if mhtml.is_mhtml(unmarked) else None
    markup = text_of(archived.markup, archived.charset) if archived else text_of(data)
    require_markup(markup)
    with _collector_paused():
        utf8 = markup.encode(errors="replace")
        check_markup(markup, utf8)
        # With events on, each <option> makes the parser walk its whole list again.
        document = LexborHTMLParser(utf8, scripting=True, options=LexborDocumentOptions.WO_EVENTS)
        _refuse_challenge(document)
        assert document.root is not None
        root = tree.build(document.root)
    if archived is not None:
        url, observed_at = url or _if_web(archived.url), observed_at or archived.saved_at
    page = Page(root, url or _own_url(markup, document), observed_at or modified_at)
    return page, None if archived else markup


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Building a tree frees nothing, and each collection on the way would walk all of it again."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


def _refuse_challenge(document: LexborHTMLParser) -> None:
    title = (
        next((node for node in document.head.iter() if node.tag == "title"), None) if document.head else None
    )
    if title is not None and _CHALLENGE_TITLE.match(title.text().strip()):
        raise UnreadablePage(
            'the file is a bot challenge page ("Just a moment..."), not the shop\'s; '
            "pass the check in your browser, then save the page again"
        )


def _own_url(markup: str, document: LexborHTMLParser) -> str | None:
    if saved_from := _SAVED_FROM.search(markup, 0, 8192):
        return saved_from[1].replace("-%2D", "--")  # A comment cannot hold two hyphens in a row.
    canonical = document.css_first('link[rel="canonical" i]')
    return _if_web(canonical.attributes.get("href")) if canonical else None


def _if_web(url: str | None) -> str | None:
    return url.strip() if url and url.strip().lower().startswith(("http://", "https://")) else None
