"""Which currency a sign means on this page. Evidence that conflicts settles nothing."""

import re
from collections.abc import Iterable, Iterator, Set
from typing import NamedTuple

from upay3food_domain import currencies
from upay3food_domain.reading.amounts.countries import dollars_abroad, likely_currencies
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.words import markup

NO_CURRENCY = "XXX"
TAX_IS_ADDED_IN = ("USD", "CAD")
"""Prices in these leave out a tax that depends on the address."""
_CODE = re.compile(r"(?<![A-Za-z])[A-Z]{3}(?![A-Za-z])")
# Others share these signs too, and write them bare only at home.
_OWNER_OF_SIGN = {"£": "GBP", "C$": "CAD", "₩": "KRW"}
_DOLLAR = "USD"


class Currency(NamedTuple):
    """The currency of some amounts.

    `code` is `NO_CURRENCY` where the page leaves it open; `rivals` are then what it could be.
    """

    code: str
    assumed: bool = False
    rivals: tuple[str, ...] = ()

    @property
    def minor_unit(self) -> int:
        """In thousandths."""
        return int(10 ** (3 - currencies.minor_digits(self.code)))

    def cents(self, mills: int) -> int:
        unit = self.minor_unit
        return (mills + unit // 2) // unit


def currency_of(screen: Screen, units: list[str], beside: str = "", summary: str = "") -> Currency:
    """The one currency that these signs mean. `beside` is the total's row as shown; `summary`, its keys."""
    stated = _named_in(beside)
    meanings = [screen.signs.meanings(unit) for unit in units] or [stated]
    possible = frozenset.intersection(*meanings)
    origin = screen.text.origin
    local = {code for region in origin.regions if (code := currencies.currency_of_region(region))}
    if not (units or possible):  # With no sign at all, as in "480,-", it is the country's own money.
        return _assumed(local) or Currency(NO_CURRENCY)
    if len(possible) < 2:
        return Currency(*possible or [NO_CURRENCY])
    notices = named_in_notices(screen, screen.saying("<prices_in>"))
    said = possible & {*stated, *notices, *_in_metadata(screen)}
    if settled := sorted(said or local & possible):
        return Currency(settled[0]) if len(settled) == 1 else Currency(NO_CURRENCY, rivals=tuple(settled))
    taxes = screen.words.pairs("taxes")
    by_tax = {taxes[word] for word in re.split(r"\W", summary) if word in taxes} & possible
    if units and (by_signs := _assumed(by_tax or _shortened(screen, units[0]))):
        return by_signs
    if units and _DOLLAR in possible:
        abroad = dollars_abroad(screen, summary)
        return _assumed({_DOLLAR} if abroad is None else abroad) or Currency(NO_CURRENCY)
    owner = _OWNER_OF_SIGN.get(units[0]) if units else None
    likely = owner or currencies.currency_of_region(origin.likely_region or "") or ""
    if likely in possible:
        return Currency(likely)
    return _assumed(likely_currencies(screen, possible)) or Currency(
        NO_CURRENCY, rivals=tuple(sorted(possible))
    )


def _assumed(codes: Set[str]) -> Currency | None:
    return Currency(min(codes), assumed=True) if len(codes) == 1 else None


def _shortened(screen: Screen, unit: str) -> set[str]:
    """As in "$ 31,90" on a Brazilian page: the country's own sign without its letter, and its own numbers."""
    with_commas = any(re.search(r"\d,\d\d$", screen.pieces[at].text) for at in screen.amounts[:8])
    longer = (codes for sign, codes in currencies.SIGNS.items() if with_commas and sign[1:] == unit)
    return {code for codes in longer for code in codes & screen.signs.local}


def _named_in(text: str) -> frozenset[str]:
    """By a code, or by a name of two or three words."""
    words = re.findall(r"[^\W\d][\w-]+", text[:300].lower())
    names = (" ".join(words[at : at + size]) for size in (2, 3) for at in range(len(words) - size + 1))
    by_name = {currencies.NAMES[name] for name in names if name in currencies.NAMES}
    return currencies.CODES.intersection(_CODE.findall(text)) | by_name


def named_in_notices(screen: Screen, indexes: Iterable[int]) -> Iterator[str]:
    """As in "All prices are in CAD"."""
    for at in indexes:
        for found in screen.words["<prices_in>"].finditer(screen.key_of(at, at + 1)):
            said = " ".join(piece.text for piece in screen.pieces[at : at + 2])[found.end() :]
            yield from _named_in(" ".join(said.split()[:3]))


def _in_metadata(screen: Screen) -> Iterator[str]:
    heads = [one for one in screen.text.root.children[:1] if isinstance(one, Element) and one.tag == "head"]
    for attrs in (one.attrs for head in heads for one in head.children if isinstance(one, Element)):
        name = attrs.get("itemprop") or attrs.get("property") or attrs.get("name", "")
        if markup.CURRENCY_METADATA.search(name):
            yield attrs.get("content", "").strip().upper()
