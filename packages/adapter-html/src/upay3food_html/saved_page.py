"""Pages as browsers save them: `.html` and `.mhtml`, in any of the usual encodings."""

import re
from codecs import BOM_UTF8
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser

from upay3food_domain.errors import UnreadablePage
from upay3food_domain.reading.page import Page
from upay3food_html import metadata, mhtml, tree
from upay3food_html.decoding import text_of
from upay3food_html.limits import MAX_BYTES
from upay3food_html.not_pages import refuse_challenge, refuse_other_formats, require_markup
from upay3food_html.slow_markup import refuse_what_parses_slowly
from upay3food_html.truncation import refuse_truncated

_SAVED_FROM = re.compile(
    r"<!--\s*(?:saved from url=\(\d+\)|Page saved with SingleFile\s+url: )(https?://\S+?)(?:\s|-->)"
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
    page, content, is_archive = _read(data, url, observed_at, modified_at)
    if is_archive:
        return SavedPage(content, ".mhtml", page.url, page.observed_at)
    return SavedPage(BOM_UTF8 + content, ".html", page.url, page.observed_at)


def _read(
    data: bytes, url: str | None, observed_at: datetime | None, modified_at: datetime
) -> tuple[Page, bytes, bool]:
    """The page, the file as a browser can open it, and whether that is an archive."""
    if len(data) > MAX_BYTES:
        raise UnreadablePage("saved_page.too_large")
    # An archive may hold binary parts, so it is text only if an editor has saved it again.
    if (archived := mhtml.unpack(data)) is None:
        refuse_other_formats(data)
        markup = text_of(data)
        archived = mhtml.unpack(data := markup.encode(errors="replace"))
    if archived is not None:
        markup = text_of(archived.markup)
        url, observed_at = url or _if_web(archived.url), observed_at or archived.saved_at
    require_markup(markup)
    utf8 = markup.encode(errors="replace") if archived else data
    document = _parse(utf8)
    assert document.root is not None
    root = tree.build(document.root)
    root.children.insert(0, metadata.head(root, document, markup))
    page = Page(root, url or _own_url(markup, document), observed_at or modified_at)
    return page, data, archived is not None


def _parse(utf8: bytes) -> LexborHTMLParser:
    refuse_what_parses_slowly(utf8)
    refuse_truncated(utf8)
    # With events on, each <option> makes the parser walk its whole list again.
    document = LexborHTMLParser(utf8, scripting=True, options=LexborDocumentOptions.WO_EVENTS)
    if document.head and (title := document.head.css_first("title")):
        refuse_challenge(title.text())
    return document


def _own_url(markup: str, document: LexborHTMLParser) -> str | None:
    if saved_from := _SAVED_FROM.search(markup, 0, 8192):
        return saved_from[1].replace("-%2D", "--")  # A comment cannot hold two hyphens in a row.
    canonical = document.css_first('link[rel="canonical" i]')
    return _if_web(canonical.attributes.get("href")) if canonical else None


def _if_web(url: str | None) -> str | None:
    return url.strip() if url and url.strip().lower().startswith(("http://", "https://")) else None
