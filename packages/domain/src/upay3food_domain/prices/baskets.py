"""When two baskets can be compared, and when they are the very same."""

from collections import Counter
from typing import NamedTuple

from upay3food_domain.folding import fold
from upay3food_domain.prices.products import product_of
from upay3food_domain.prices.sizes import Size
from upay3food_domain.reading.gate import ValidQuote


class SizedLine(NamedTuple):
    kind: str
    quantity: int
    size: Size

    @property
    def shape(self) -> tuple[str, int, str]:
        return self.kind, self.quantity, self.size.unit


def sized_lines(quote: ValidQuote) -> list[SizedLine] | None:
    """In order of shape and size. None when any line has no kind or no size."""
    lines = []
    for item in quote.items:
        product = product_of(item.title)
        if product.kind is None or product.size is None:
            return None
        lines.append(SizedLine(product.kind.code, item.quantity, product.size))
    return sorted(lines, key=lambda line: (line.shape, line.size.amount))


def lines_pair(ours: list[SizedLine], theirs: list[SizedLine]) -> bool:
    """Both are sorted, and if any pairing keeps every size within the tolerance, the one in order does."""
    return len(ours) == len(theirs) and all(
        one.shape == other.shape and one.size.pairs_with(other.size)
        for one, other in zip(ours, theirs, strict=True)
    )


def contents(quote: ValidQuote) -> tuple[str, tuple[tuple[str, int], ...]]:
    """What makes two baskets the same: the currency, and how many of each title, in any order."""
    quantities: Counter[str] = Counter()
    for item in quote.items:
        quantities[fold(item.title).strip("* ")] += item.quantity
    return quote.currency, tuple(sorted(quantities.items()))
