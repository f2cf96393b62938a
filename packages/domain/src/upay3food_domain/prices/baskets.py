"""When two baskets can be compared, and when they are the very same."""

from collections import Counter
from fractions import Fraction
from typing import NamedTuple

from upay3food_domain.folding import fold
from upay3food_domain.prices.products import Product, product_of
from upay3food_domain.prices.sizes import Size
from upay3food_domain.reading.gate import ValidQuote

_ONE_PORTION = Size(Fraction(1), "portion")


class Line(NamedTuple):
    """One line of a basket.

    Food with no size is one portion of a kind that is its whole name, so it pairs only with that name.
    """

    kind: str
    quantity: int
    size: Size

    @property
    def shape(self) -> tuple[str, int, str]:
        return self.kind, self.quantity, self.size.unit

    @property
    def may_differ(self) -> str | None:
        return "portions" if self.size == _ONE_PORTION else "flavours" if self.size.approximate else None

    def pairs_with(self, other: "Line | None") -> bool:
        return other is not None and self.shape == other.shape and self.size.pairs_with(other.size)


def line_of(product: Product, quantity: int = 1) -> Line | None:
    if product.kind and product.size:
        return Line(product.kind.code, quantity, product.size)
    return Line(product.name, quantity, _ONE_PORTION) if product.name else None


def lines_of(quote: ValidQuote) -> list[Line] | None:
    """In order of shape and size. None when a title names nothing."""
    lines = [line for item in quote.items if (line := line_of(product_of(item.title), item.quantity))]
    lines.sort(key=lambda line: (line.shape, line.size.amount))
    return lines if len(lines) == len(quote.items) else None


def lines_pair(ours: list[Line], theirs: list[Line]) -> bool:
    """Both are sorted, and if any pairing keeps every size within the tolerance, the one in order does."""
    return len(ours) == len(theirs) and all(map(Line.pairs_with, ours, theirs))


def contents(quote: ValidQuote) -> tuple[str, tuple[tuple[str, int], ...]]:
    """What makes two baskets the same: the currency, and how many of each title, in any order."""
    quantities: Counter[str] = Counter()
    for item in quote.items:
        quantities[fold(item.title).strip("* ")] += item.quantity
    return quote.currency, tuple(sorted(quantities.items()))
