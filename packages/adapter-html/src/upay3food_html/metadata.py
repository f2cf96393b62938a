"""What a saved page says of its own currency and language, in the form that a capture gives it."""

import re

from selectolax.lexbor import LexborHTMLParser

from upay3food_domain.reading.page import Element

_NAMING = ("property", "itemprop", "name", "http-equiv")
_ABOUT_MONEY_OR_PLACE = re.compile(r"[\w:.-]{0,30}currency|og:locale|content-language", re.IGNORECASE)
_CODE = re.compile(r"[A-Za-z]{2,3}(?:[-_]\w{2,4}){0,2}")


def head(root: Element, document: LexborHTMLParser, markup: str) -> Element:
    """A `head` with one `meta` for each different statement, wherever it stood."""
    stated = {}
    # Searching the text is many times quicker than searching the tree.
    microdata = document.css('[itemprop="priceCurrency"]') if "priceCurrency" in markup else []
    for node in document.tags("meta") + microdata:
        attributes = node.attributes
        content = (attributes.get("content") or node.text(deep=False)).strip()
        for naming in _NAMING if _CODE.fullmatch(content) else ():
            if (name := attributes.get(naming)) and _ABOUT_MONEY_OR_PLACE.fullmatch(name):
                stated[name, content] = {naming: name, "content": content}
    element = Element("head", {}, root)
    element.children += [Element("meta", attributes, element) for attributes in stated.values()]
    return element
