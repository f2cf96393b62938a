"""Finding the item lines: each price with the nearest title, unless it is a remark or a complement."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import islice, takewhile

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.asides import is_a_minimum, is_aside, mills_at
from upay3food_domain.reading.rows.items.complements import COMPLEMENT_TEXT, Line, is_complement
from upay3food_domain.reading.rows.items.offers import not_suggested
from upay3food_domain.reading.rows.items.quantities import any_quantity, has_a_quantity_cell, is_counted
from upay3food_domain.reading.rows.items.titles import first_title, is_about_the_order
from upay3food_domain.reading.text.elements import Span, ancestry, count, is_line_element, shape
from upay3food_domain.reading.words.markup import Trait

_NEVER_AN_ITEM = Trait.CARD | Trait.DISH | Trait.COMPLEMENT
_MOST_PIECES_OF_A_LINE = 120


class LineFinder:
    """Finds a page's item lines.

    `taken` are the pieces of the summaries' own rows, in order. `bare` admits numbers with no symbol.
    """

    def __init__(self, screen: Screen, taken: list[int], *, bare: bool) -> None:
        self._screen, self._taken, self._bare = screen, taken, bare

    def within(self, panel: Element, spans: list[Span]) -> list[Line]:
        amounts = (at for span in spans for at in not_suggested(self._screen, self._taken, panel, span))
        prices = list(filter(self._is_a_price, amounts))
        heads, lines = self._heads(prices), list[Line]()
        for place, head in enumerate(heads, 1):
            if not self._sums_up(head, heads[place : place + 60]) and (bought := self._bought(head, prices)):
                self._place(bought, lines)
        prices = sorted(at for line in lines for at in line.prices)
        return [self._widened(line, prices) for line in lines]

    def _is_a_price(self, at: int) -> bool:
        screen, piece = self._screen, self._screen.pieces[at]
        amount = piece.charged_amount
        if amount is None or amount.sign or piece.traits & _NEVER_AN_ITEM or count(self._taken, at, at + 1):
            return False
        is_money = amount.unit or amount.free or self._bare
        return bool(is_money) and not is_a_minimum(screen, at) and not is_aside(screen, at, in_item=True)

    def _heads(self, prices: list[int]) -> list[Line]:
        """Each price with the smallest element that also shows a title."""
        screen = self._screen
        own: dict[Element, list[int]] = {}
        titled = cache(lambda span: first_title(screen, range(*span)) is not None)
        for at in prices:
            for element, span in screen.outward(screen.pieces[at].element):
                if titled(span):
                    own.setdefault(element, []).append(at)
                    break
        heads = [head for element, amounts in own.items() for head in self._split(element, amounts)]
        return sorted(heads, key=lambda head: (head.start, -head.end))

    def _split(self, element: Element, prices: list[int]) -> Iterator[Line]:
        """Titles and prices that are plain siblings make a line each."""
        screen = self._screen
        start, end = screen.spans[element]
        lines: list[Line] = []
        for at in prices:
            reach = range(at - 1, max(start, at - 6) - 1, -1)
            words = list(takewhile(lambda index: not screen.pieces[index].charged_amount, reach))
            if (title := first_title(screen, words)) is not None:
                first = words[-1] if any_quantity(screen, range(words[-1], title)) else title
                lines.append(Line(element, first, at + 1, [at], flat=True))
            elif lines and at - lines[-1].end < 4:
                lines[-1].prices.append(at)
                lines[-1].end = at + 1
        repeats = len(lines) > 1 and len({shape(screen.pieces[line.start].element) for line in lines}) == 1
        flat = (repeats and not is_line_element(element)) or self._is_no_line(start, end)
        yield from lines if flat else [Line(element, start, end, prices)]

    def _bought(self, head: Line, prices: list[int]) -> Line | None:
        """A fee, a notice or an option is no item, unless its price is the only one of a counted line."""
        screen = self._screen
        title = first_title(screen, range(head.start, head.end))
        if title is None or screen.words[COMPLEMENT_TEXT].match(screen.pieces[title].key):
            return None
        if any_quantity(screen, range(head.start, head.end)):
            return head
        if all(screen.pieces[at].traits & Trait.OPTION for at in head.prices):
            return None
        if not is_about_the_order(screen.words, screen.pieces[title].key):
            return head
        if any(has_a_quantity_cell(screen, title, at) for at in head.prices):
            return head
        line = self._widened(head, prices)
        around = [*range(line.start, title), *range(head.end, line.end)]
        return line if is_counted(screen, around, listed=is_line_element(line.element)) else None

    def _place(self, head: Line, lines: list[Line]) -> None:
        screen, last = self._screen, lines[-1] if lines else None
        if last is None or not (head.start < last.end or is_complement(screen, self._taken, lines, head)):
            lines.append(head)
        elif len({first_title(screen, range(one.start, one.end)) for one in (head, last)}) == 1:
            last.prices = sorted({*last.prices, *head.prices})  # A unit price beside the same title.
        else:
            last.complements.append(head)

    def _sums_up(self, head: Line, later: list[Line]) -> bool:
        """A heading with no quantity, which shows the sum of the lines under it."""
        inner = list(takewhile(lambda other: other.start < head.end, later))
        own, *parts = (mills_at(self._screen, line.prices[-1]) for line in (head, *inner))
        if not inner or own != sum(parts) or head.prices[-1] > inner[0].start:
            return False
        return not any_quantity(self._screen, range(head.start, inner[0].start))

    def _widened(self, line: Line, prices: list[int]) -> Line:
        """With a counter or a title that stands beside the priced part. It takes in no other of `prices`."""
        screen = self._screen
        counted = any_quantity(screen, range(line.start, line.end))
        for element in islice(ancestry(line.element), 0 if line.flat else 6):
            start, end = screen.spans[element]
            if count(prices, start, end) > len(line.prices) or self._is_no_line(start, end):
                break
            added = [*range(start, line.start), *range(line.end, end)]
            brings_count = not counted and is_counted(screen, added, listed=True)
            counted |= brings_count
            if is_line_element(element) or brings_count:
                line = replace(line, element=element, start=start, end=end)
            if is_line_element(element) and (counted or element.tag in ("li", "tr")):
                break
        return line

    def _is_no_line(self, start: int, end: int) -> bool:
        return count(self._taken, start, end) > 0 or end - start > _MOST_PIECES_OF_A_LINE
