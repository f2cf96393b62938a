"""One line's title, quantity and total."""

from dataclasses import dataclass

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.asides import is_on_terms, mills_at, said_before
from upay3food_domain.reading.rows.items.complements import COMPLEMENT_TEXT, Line
from upay3food_domain.reading.rows.items.offers import is_on_offer
from upay3food_domain.reading.rows.items.quantities import bare_quantity, split_title, stated_quantity
from upay3food_domain.reading.rows.items.titles import could_be_title, text_of, title_among, whole_title
from upay3food_domain.reading.words.markup import Trait


@dataclass(frozen=True, slots=True)
class Item:
    """One thing that is bought.

    `settled` is false where a lone price could be the line's total or one unit's.
    """

    line: Line
    title: str
    quantity: int
    mills: int
    former: int
    settled: bool
    counted: bool
    used: tuple[int, ...]


def item_of(screen: Screen, line: Line) -> Item | None:
    pieces, words = screen.pieces, screen.words
    apart = {at for other in line.complements for at in range(other.start, other.end)}
    own = [at for at in range(line.start, line.end) if not pieces[at].traits & Trait.COMPLEMENT]
    own = [at for at in own if at not in apart and not words[COMPLEMENT_TEXT].match(pieces[at].key)]
    if (title_at := title_among(screen, own, line.element)) is None:
        return None
    title_pieces = whole_title(screen, title_at, line.end)
    whole = text_of(screen, title_pieces)
    title, in_title = split_title(words, whole)
    rest = [at for at in own if at not in title_pieces and not _counts_a_complement(screen, at, title_at)]
    stated = stated_quantity(screen, rest)
    if not (stated or in_title) and is_on_offer(screen, line):
        return None
    found = stated or (None if in_title else bare_quantity(screen, rest, line.element, title_at))
    quantity = found[0] if found else in_title or 1
    mills, settled = _price(screen, line.prices, quantity)
    beside = (mills_at(screen, at) for at in own if line.prices[0] - 3 <= at < line.prices[-1] + 3)
    used = (*title_pieces, *line.prices, *(found[1:] if found else ()))
    title = title if quantity == in_title else whole
    return Item(line, title, quantity, mills, max([mills, *beside]), settled, bool(found or in_title), used)


def _counts_a_complement(screen: Screen, at: int, title: int) -> bool:
    """In `<li><b>2x</b> Morango</li>` under a title, the number is the topping's."""
    if screen.pieces[at].traits & Trait.COUNTER or not title < at < len(screen.pieces) - 1:
        return False
    named = could_be_title(screen, at + 1) and not screen.pieces[at + 1].traits & Trait.ACTION
    return named and screen.spans[screen.around(at, at + 2)][0] == at


def _price(screen: Screen, prices: list[int], quantity: int) -> tuple[int, bool]:
    """The line's price, and whether it is surely the line's total."""
    paid = [at for at in prices if not is_on_terms(screen, at)] or prices
    values = [mills_at(screen, at) for at in paid]
    if len(set(values)) == 1:
        return values[0], said_before(screen, paid[-1], "<subtotal|total>")
    if quantity > 1:  # A unit's price and the line's.
        multiples = [value * quantity for value in values if value * quantity in values]
        return (multiples[-1] if multiples else max(values)), True
    # A former price whose stroke is in a missing stylesheet shares its box with the current one.
    box = screen.spans[screen.around(paid[0], paid[-1] + 1)]
    return (values[-1] if any(could_be_title(screen, at) for at in range(*box)) else min(values)), True
