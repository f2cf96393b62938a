"""Remembers the pages that the agent has browsed, to find the page of each item that it buys."""

import re
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from upay3food_domain.folding import fold
from upay3food_domain.web.origins import origin_of

_KEPT = 50
_HEADING = re.compile(r"^### Page\n- Page URL: (\S+)(?:\n- Page Title: (.*))?", re.MULTILINE)
_LISTS_THE_CART = re.compile(r"cart|basket|bag\b|checkout|sacola|carrinho|finalizar", re.IGNORECASE)


@dataclass(frozen=True, slots=True, repr=False)
class _Page:
    title: str = ""
    words: str = ""


class VisitedPages:
    """Remembers on which page each item was seen."""

    def __init__(self) -> None:
        self._pages: dict[str, _Page] = {}

    def note(self, answer: str) -> None:
        """Remember the page that an answer of the browsing server describes."""
        if heading := _HEADING.search(answer):
            pages = dict(self._pages)
            page = replace(pages.pop(heading[1], _Page()), title=heading[2] or "")
            pages[heading[1]] = replace(page, words=answer) if "### Snapshot" in answer else page
            self._pages = dict(list(pages.items())[-_KEPT:])

    def page_of(self, item: str, shop: str) -> str | None:
        """The URL of the latest page with the item in its title, or else of the latest that offered it."""
        name = fold(item)
        here = [(url, page) for url, page in reversed(self._pages.items()) if origin_of(url) == shop]
        named = (url for url, page in here if name in fold(page.title))
        offering = (
            url
            for url, page in here
            if not _LISTS_THE_CART.search(urlsplit(url).path) and name in fold(page.words)
        )
        return next(named, None) or next(offering, None)
