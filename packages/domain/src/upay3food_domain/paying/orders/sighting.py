"""What the tab shows after an order has gone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from upay3food_domain.checkout.total_check import shown_total
from upay3food_domain.folding import fold
from upay3food_domain.money import Money
from upay3food_domain.reading.order_button import places_order
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.page_reading import PageContext
from upay3food_domain.reading.reader import read_page

_AFTER_THE_ORDER = (PageContext.ORDER_CONFIRMATION, PageContext.PIX_PAYMENT)
_NUMBER = re.compile(
    r"\b(?:order|pedido|encomenda|commande|bestell(?:ung)?+|ordine|bestelling)"
    r"(?:[\s:#.-]|n[º°o]\b|nr\b|number|n[uú]m[eé]ro|nummer|id\b|reference|is\b|é\b|es\b|est\b){1,12}+"
    r"(?=[A-Z-]{0,12}[0-9])([A-Z0-9][A-Z0-9-]{1,38}[A-Z0-9]|(?<=#)[0-9]+|[0-9]+$)(?![\w/]|[.,:][0-9])",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Sighting:
    """`order_buttons` are the captions of those on a page that shows a total."""

    confirms: bool = False
    number: str | None = None
    total: Money | None = None
    order_buttons: frozenset[str] = frozenset()


def sight(page: Page) -> Sighting:
    reading = read_page(page)
    texts, total = list(_texts(page.root)), shown_total(reading.quote)
    language = page.root.attrs.get("lang")
    path = re.sub(r"^\w+://[^/]*|\?[^#]*", "", page.url or "")
    buttons = (
        text for text, is_control in texts if is_control and total and places_order(text, language, path)
    )
    found = _NUMBER.search("\n".join(text for text, _ in texts))
    return Sighting(
        confirms=reading.context in _AFTER_THE_ORDER,
        number=found[1] if found else None,
        total=total,
        order_buttons=frozenset(map(plain_caption, buttons)),
    )


def plain_caption(caption: str) -> str:
    """A button that shows the total is the same button when the total changes."""
    return " ".join(re.findall(r"[^\W\d]{3,}", fold(caption)))


def _texts(root: Element) -> Iterator[tuple[str, bool]]:
    """Each text on screen, in order, and whether it is a control's."""
    ahead: list[tuple[Element | str, bool]] = [(root, False)]
    while ahead:
        node, in_control = ahead.pop()
        if isinstance(node, str):
            if text := " ".join(node.split()):
                yield text, in_control
        elif not node.hidden:
            in_control |= node.tag in ("button", "a") or node.attrs.get("role") == "button"
            if node.tag == "input" and node.attrs.get("type") == "submit":
                yield node.attrs.get("value", ""), True
            ahead += ((child, in_control) for child in reversed(node.children))
