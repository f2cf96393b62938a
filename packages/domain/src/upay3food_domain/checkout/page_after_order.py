"""What a tab shows after a press."""

import re
from dataclasses import dataclass, field

from upay3food_domain.checkout.browser import Survey
from upay3food_domain.checkout.page_text import visible_texts
from upay3food_domain.checkout.total_check import AFTER_THE_ORDER, shown_total
from upay3food_domain.money import Money
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.reader import read_page
from upay3food_domain.web.origins import origin_of

_ORDER = r"order|pedido|encomenda|commande|bestel(?:ling|lung|l)?+|ordine|zam[oó]wienia"
_NAMING = (
    r"n[º°o]\b|nr\b|number|n[uú]m[eé]ro?|nummer|id\b|r[eé]f[eé]r[eê]n\w+|riferimento|c[oó]di(?:go|ce)|code"
)
_NUMBER = re.compile(
    rf"\b(?:{_ORDER})(?:[\s:#.-]|{_NAMING}|is\b|é\b|es\b|est\b){{1,12}}+"
    r"(?=[A-Z-]{0,12}[0-9])([A-Z0-9][A-Z0-9-]{1,38}[A-Z0-9]|(?<=#)[0-9]+|[0-9]+$)(?![\w/]|[.,:][0-9])"
    # A code of letters alone counts only where the page calls it one.
    rf"|\b(?:(?:{_ORDER})[ -]?(?:{_NAMING})|(?:{_NAMING}) (?:d\w+[ '’](?:la )?)?(?:{_ORDER}))\.?\s*[:#]\s*"
    r"((?-i:[A-Z0-9]{5,20}))\b",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True, slots=True, kw_only=True)
class PageAfterOrder:
    """The confirmation, errors and controls on a page after a press."""

    origin: str | None = None
    confirms: bool = False
    """The page is an order's confirmation or shows its Pix code."""
    number: str | None = None
    total: Money | None = None
    errors: frozenset[str] = frozenset()
    controls: frozenset[str] = frozenset()
    """The keys of the locked controls, if the page shows an error."""
    used_a_socket: bool = False
    pix_code: str | None = field(default=None, repr=False)


def page_after_order(page: Page, survey: Survey) -> PageAfterOrder:
    reading = read_page(page)
    found = _NUMBER.search("\n".join(visible_texts(page.root)))
    return PageAfterOrder(
        origin=origin_of(page.url or ""),
        confirms=reading.context in AFTER_THE_ORDER,
        number=found and (found[1] or found[2]),
        total=shown_total(reading.quote),
        errors=survey.errors,
        controls=survey.controls,
        used_a_socket=survey.used_a_socket,
        pix_code=reading.pix_code,
    )
