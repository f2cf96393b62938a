"""A title as something that can be compared: its kind, its size and its form."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from upay3food_domain.prices.kinds import Kind, is_combo, kind_of, words_of
from upay3food_domain.prices.measures import find_measures
from upay3food_domain.prices.product_words import MARMITA_LETTERS, NUMBERS, PIZZA_SLICES
from upay3food_domain.prices.sizes import LONGEST_TITLE, Size, size_of

Form: TypeAlias = Literal["single", "tub", "combo"]

TUB_FROM = 1500
_SLICES = re.compile(r"(?<![0-9])([1-9][0-9]?) ?(?:fatias?|pedacos?|slices?|fts?)\b")
_HOW_MANY = re.compile(rf"\b([1-9]|{'|'.join(NUMBERS)}) ?x? (?:pizzas?|marmitas?|marmitex|quentinhas?)\b")
_BY_THE_SLICE = re.compile(r"\b(?:fatia|pedaco)s? de pizza|\b(?:meia|1/2|mini) pizza")
_BUNDLED = re.compile(r"\b(?:combo|kit(?! ?-?kat))\b")
# "c/", "p/" and "s/" are "com", "para" and "sem", and no size letter.
_SHORTHAND = re.compile(r"\b[cps] ?/(?! ?[mg]\b)")


@dataclass(frozen=True, slots=True)
class Product:
    kind: Kind | None
    size: Size | None
    form: Form = "single"

    def pairs_with(self, other: "Product") -> bool:
        if not (self.kind and self.size and other.kind and other.size):
            return False
        return self.kind.code == other.kind.code and self.size.pairs_with(other.size)


@lru_cache(maxsize=16_384)
def _product_of(title: str, section: str) -> Product:
    size = size_of(title)
    marked = find_measures(title)[1]
    kind = kind_of(title, weighed=size is not None and size.unit == "g")
    combo = is_combo(marked)
    heading = kind_of(section)
    if heading and heading.course and not (kind and kind.course):
        # "Calabresa" under "Pizzas grandes" is a pizza, but "Granola 50g" under "Açaí" is no açaí.
        poured = size is not None and size.unit == "ml"
        if poured if heading.course != "dish" else (heading.code in ("pizza", "marmita") and not poured):
            kind = heading
    if kind and not combo and (kind.code == "pizza" or size is None):
        under = find_measures(section)[1] if heading == kind else ""
        size = portion_of(marked, kind) or size or portion_of(under, kind)
    if combo or _BUNDLED.search(marked):
        return Product(kind, size, "combo")
    tub = kind and kind.course == "scoop" and size and size.amount / size.count >= TUB_FROM
    return Product(kind, size, "tub" if tub else "single")


def product_of(title: str, section: str | None = None) -> Product:
    """`section` is the menu's heading, which speaks where the title names no known kind."""
    if len(title) > LONGEST_TITLE:
        return Product(None, None)
    return _product_of(title, (section or "")[:LONGEST_TITLE])


def portion_of(folded: str, kind: Kind) -> Size | None:
    """A pizza's slices, stated or usual for its size word, or a marmita's letter."""
    words = words_of(_SHORTHAND.sub(" ", folded))
    many = _HOW_MANY.search(folded)
    count = 1 if many is None else NUMBERS.get(many[1]) or int(many[1])
    if kind.code == "marmita":
        letters = {MARMITA_LETTERS[word] for word in words if word in MARMITA_LETTERS}
        return Size(Fraction(count), letters.pop(), count) if len(letters) == 1 else None
    if kind.code != "pizza":
        return None
    slices = {int(number) for number in _SLICES.findall(folded)}
    if not slices and not _BY_THE_SLICE.search(folded):
        slices = {PIZZA_SLICES[word] for word in words if word in PIZZA_SLICES}
    return Size(Fraction(slices.pop() * count), "slices", count) if len(slices) == 1 else None
