"""The items that answer a wish, and how well their sizes do."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from upay3food_domain.prices.kinds import Kind, words_of
from upay3food_domain.prices.menus import SeenMenu, on_sale
from upay3food_domain.prices.product_words import ANY_DRINK, KINDS, PIZZA_WIDTHS
from upay3food_domain.prices.products import Product, product_on
from upay3food_domain.prices.search.wishes import Wish, letter_in
from upay3food_domain.prices.sizes import Size
from upay3food_domain.reading.page_reading import MenuItem

ITSELF = 2


class Match(NamedTuple):
    """An item that answers a search.

    `closeness` is `ITSELF`, or 1 for a combo with the thing or a flavour of it.
    """

    closeness: int
    seen: SeenMenu
    item: MenuItem
    cents: int
    product: Product

    def size_in(self, unit: str) -> Size | None:
        """Shops sell one cup of açaí as 500 g or as 500 ml, and one pizza as 35 cm or as 8 slices."""
        size, kind = self.product.size, self.product.kind
        if size is None or size.unit == unit or {size.unit, unit} <= set("PMG"):
            return size
        if {size.unit, unit} == {"g", "ml"} and kind and kind.course == "scoop":
            return Size(size.amount, unit, size.count)
        if (size.unit, unit) == ("cm", "slices"):
            fitting = (slices for slices, width in PIZZA_WIDTHS.items() if size.amount <= width * size.count)
            return Size(Fraction(next(fitting, max(PIZZA_WIDTHS)) * size.count), unit, size.count)
        return None

    def gap(self, wish: Wish) -> Fraction | None:
        """Zero for a size that fits, and None for one that cannot be told."""
        if wish.size is None or (wish.letter and wish.letter == letter_in(self.item.title)):
            return Fraction(0)
        if (size := self.size_in(wish.size.unit)) is None:
            return None
        if size.unit != wish.size.unit:
            return Fraction(abs("PMG".index(size.unit) - "PMG".index(wish.size.unit)))
        return Fraction(0) if size.pairs_with(wish.size) else abs(size.amount - wish.size.amount) or None


def closest_matches(wish: Wish, menus: Iterable[SeenMenu]) -> list[Match]:
    found = [
        Match(closeness, seen, item, cents, product)
        for seen in menus
        for item, cents in on_sale(seen.menu)
        if (closeness := _closeness(wish, item, product := product_on(item)))
    ]
    best = max((match.closeness for match in found), default=0)
    return [match for match in found if match.closeness == best]


def _closeness(wish: Wish, item: MenuItem, product: Product) -> int:
    title = words_of(item.title)
    said = {*title, *map("".join, pairwise(title)), *words_of(item.size_text or ""), *_names_of(product.kind)}
    if not said.issuperset(wish.words):
        return int(said.union(words_of(item.section or "")).issuperset(wish.words))
    if product.form == "combo":
        return ITSELF if "combo" in wish.words else 1
    is_one = wish.kind in (None, product.kind) or _names_of(product.kind).issuperset(wish.words)
    return ITSELF if is_one else 1


@cache
def _names_of_code(code: str) -> frozenset[str]:
    kind = KINDS[code]
    return frozenset({*words_of(f"{kind.names} {kind.also}"), *(ANY_DRINK if kind.course == "drink" else ())})


def _names_of(kind: Kind | None) -> frozenset[str]:
    """A Coca-Cola answers to "refrigerante" and to "bebida"."""
    return _names_of_code(kind.code) if kind and kind.course else frozenset()
