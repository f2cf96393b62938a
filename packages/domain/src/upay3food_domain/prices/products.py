"""A title as something that can be compared: its kind, its size and its form."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, TypeAlias

from upay3food_domain.prices.arithmetic import divide
from upay3food_domain.prices.kinds import Kind, is_combo, kind_of, main_dish_in, words_of
from upay3food_domain.prices.measures import MARK, find_measures
from upay3food_domain.prices.product_words import FILLERS, KINDS, MARMITA_LETTERS, NUMBERS, PIZZA_SLICES
from upay3food_domain.prices.sizes import LONGEST_TITLE, Size, size_of
from upay3food_domain.reading.page_reading import MenuItem

Form: TypeAlias = Literal["single", "tub", "combo"]

TUB_FROM = 1500
_SLICES = re.compile(r"(?<![0-9])([1-9][0-9]?) ?(?:fatias?|pedacos?|slices?|fts?)\b")
_WIDTH = re.compile(r"(?<![0-9.,])([1-6][0-9]) ?(?:cm|centimetros)\b")
_PIECES = re.compile(r"(?<![0-9.,])([1-9][0-9]{0,2}) ?(?:pecas?|pcs?|pieces?|unidades?|unids?|unds?|uns?)\b")
PORTIONS = (_SLICES, _WIDTH, _PIECES)
_HOW_MANY = re.compile(rf"\b([1-9]|{'|'.join(NUMBERS)}) ?x? (?:pizzas?|marmitas?|marmitex|quentinhas?)\b")
_BY_THE_SLICE = re.compile(r"\b(?:fatia|pedaco)s? de pizza|\b(?:meia|1/2|mini) pizza")
# Pizzerias name a card by its size alone, as in "GRANDE 2 SABORES (8 PEDAÇOS)".
_PIZZA_UNSAID = re.compile(
    rf"\W*(?:{'|'.join(PIZZA_SLICES)})\b\W*(?:com |ate |de )*"
    rf"(?:(?:[1-4]|{'|'.join(NUMBERS)}) sabor|meio a meio|{_SLICES.pattern}|{_WIDTH.pattern})"
)
_BUNDLED = re.compile(r"\b(?:combo|kit(?! ?-?kat))\b")
# "c/", "p/" and "s/" are "com", "para" and "sem", and no size letter.
_SHORTHAND = re.compile(r"\b[cps] ?/(?! ?[mg]\b)")
_PIZZA = kind_of("pizza")


@dataclass(frozen=True, slots=True)
class Product:
    """What a title sells.

    `name` is the same for titles that differ only in spelling: "Hambúrguer X Bacon" and "X-BACON".
    """

    kind: Kind | None
    size: Size | None
    form: Form = "single"
    name: str = ""


def product_of(title: str, section: str | None = None) -> Product:
    """`section` is the menu's heading, which speaks where the title names no known kind."""
    return _product_of(title, section or "", None, None)


def product_on(item: MenuItem) -> Product:
    """What is sold by weight and states none is taken as one measure of its rate."""
    product = _product_of(item.title, item.section or "", item.size_text, item.details)
    if (
        item.rate
        and (measure := size_of(item.rate))
        and not (product.size and product.size.unit == measure.unit)
    ):
        return replace(product, size=measure)
    return product


def cost_of(item: MenuItem) -> int | None:
    """What one costs, which by weight is only an estimate."""
    if item.rate and item.price_cents and (measure := size_of(item.rate)) and (size := product_on(item).size):
        return divide(item.price_cents, measure.amount / size.amount)
    return item.price_cents


def unit_price_of(item: MenuItem, size: Size) -> int:
    return ((size_of(item.rate) if item.rate else None) or size).unit_price(item.price_cents or 0)


def stated_size(title: str, size_text: str | None) -> Size | None:
    """The card's own size field speaks where the title is silent."""
    return size_of(title) or (size_of(f"{title} {size_text}") if size_text else None)


@lru_cache(maxsize=16_384)
def _product_of(title: str, section: str, size_text: str | None, details: str | None) -> Product:
    if len(title) > LONGEST_TITLE:
        return Product(None, None)
    size = stated_size(title, size_text)
    marked = find_measures(title)[1]
    kind = kind_of(title, weighed=size is not None and size.unit == "g")
    name, combo, heading = _name(title, kind), is_combo(marked), kind_of(section[:LONGEST_TITLE])
    if not (kind and kind.course):
        kind = _implied_kind(marked, size, heading, details) or kind
    if kind and not combo and (kind.code == "pizza" or size is None):
        under = find_measures(section[:LONGEST_TITLE])[1] if heading == kind else ""
        size = portion_of(marked, kind) or size or portion_of(under, kind)
    if combo or _BUNDLED.search(marked):
        return Product(kind, size, "combo", name)
    tub = kind and kind.course == "scoop" and size and size.amount / size.count >= TUB_FROM
    return Product(kind, size, "tub" if tub else "single", name)


def _implied_kind(marked: str, size: Size | None, heading: Kind | None, details: str | None) -> Kind | None:
    """ "Calabresa" under "Pizzas grandes" is a pizza, but "Granola 50g" under "Açaí" is no açaí."""
    if size is not None and size.unit == "ml":
        return heading if heading and heading.course in ("drink", "scoop") else None
    if heading and heading.course and KINDS[heading.code].main:
        return heading
    return _PIZZA if _PIZZA_UNSAID.match(marked) else main_dish_in(details or "")


def _name(title: str, kind: Kind | None) -> str:
    """The words in order, less those that only repeat what the rest says: a Coca is a "refrigerante"."""
    words = [word for word in words_of(title) if word not in FILLERS]
    if kind and kind.course and words and words[0] in words_of(KINDS[kind.code].names):
        _, _, rest = title.strip().partition(" ")
        words = words[1:] if kind_of(rest) == kind else [kind.code, *words[1:]]
    return "".join(words)


def portion_of(folded: str, kind: Kind) -> Size | None:
    """A pizza's slices or width, a marmita's letter, or the pieces of other food."""
    words = words_of(_SHORTHAND.sub(" ", folded))
    many = _HOW_MANY.search(folded)
    count = 1 if many is None else NUMBERS.get(many[1]) or int(many[1])
    if kind.code == "marmita":
        letters = {MARMITA_LETTERS[word] for word in words if word in MARMITA_LETTERS}
        return Size(Fraction(count), letters.pop(), count) if len(letters) == 1 else None
    if kind.code != "pizza":
        by_the_piece = kind.course in (None, "dish") and MARK not in folded and "+" not in folded
        return _the_one(_PIECES.findall(folded), "pieces", 1) if by_the_piece else None
    if slices := _SLICES.findall(folded):
        return _the_one(slices, "slices", count)
    if _BY_THE_SLICE.search(folded):
        return None
    usual = [str(PIZZA_SLICES[word]) for word in words if word in PIZZA_SLICES]
    return _the_one(usual, "slices", count) if usual else _the_one(_WIDTH.findall(folded), "cm", count)


def _the_one(numbers: list[str], unit: str, count: int) -> Size | None:
    return Size(Fraction(int(numbers[0]) * count), unit, count) if len(set(numbers)) == 1 else None
