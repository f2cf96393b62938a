"""Finding the item lines: the titled prices nearest to the summary that are no card, option or complement."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.asides import is_a_minimum, is_aside, neighbours
from upay3food_domain.reading.rows.items.complements import Line, is_complement
from upay3food_domain.reading.rows.items.quantities import is_counted, states_quantity
from upay3food_domain.reading.rows.items.titles import could_be_title, is_about_the_order
from upay3food_domain.reading.rows.roles import Role, role_of
from upay3food_domain.reading.text.elements import Span, count, hinted, hinted_within, is_line_element, shape
from upay3food_domain.reading.words.markup import Trait

COMPLEMENT_TEXT = r"\+ ?\S|<note> ?[:.]"
_NEVER_AN_ITEM = Trait.CARD | Trait.DISH | Trait.COMPLEMENT
_MOST_PIECES_OF_A_LINE = 120


class LineFinder:
    """`taken` are the pieces of the summaries' own rows, in order. `bare` admits numbers with no symbol."""

    def __init__(self, screen: Screen, taken: list[int], *, bare: bool) -> None:
        self._screen = screen
        self._taken = taken
        self._bare = bare
        self._first_title: dict[Span, int | None] = {}

    def within(self, panel: Element, spans: list[Span]) -> list[Line]:
        prices = [at for span in spans for at in self._prices(panel, *span)]
        lines: list[Line] = []
        for head in self._heads(prices):
            self._place(head, lines)
        starts = [line.prices[0] for line in lines]
        for line in lines:
            self._widen(line, starts)
        return lines

    def _prices(self, panel: Element, start: int, end: int) -> Iterator[int]:
        screen = self._screen
        amounts = screen.amounts_in(start, end)
        suggested = self._suggested(start, end) if amounts else set()
        for at in amounts:
            piece = screen.pieces[at]
            amount = piece.live_amount
            if amount is None or amount.sign or piece.traits & _NEVER_AN_ITEM or at in suggested:
                continue
            if (
                count(self._taken, at, at + 1)
                or not (amount.unit or amount.free or self._bare)
                or is_a_minimum(screen, at)
            ):
                continue
            if not is_aside(screen, at, in_item=True) and not hinted_within(
                piece.element, panel, "suggestion"
            ):
                yield at

    def _suggested(self, start: int, end: int) -> set[int]:
        """The amounts under a heading such as "Peça também", to the end of its section."""
        screen = self._screen
        amounts: set[int] = set()
        at = start
        while at < end:
            piece = screen.pieces[at]
            at += 1
            if piece.amount is None and screen.words["<suggestions>"].match(piece.key):
                for element, (_, last) in screen.outward(piece.element):
                    if count(screen.amounts, at, last):
                        if not self._is_a_title(element, at - 1):
                            stop = min(last, end, *self._taken[bisect_left(self._taken, at) :][:1])
                            amounts.update(screen.amounts_in(at, stop))
                            at = max(at, stop)
                        break
        return amounts

    def _is_a_title(self, element: Element, heading: int) -> bool:
        """A "Sugestão do chef" inside a line, after its start or with a quantity, is a dish."""
        start, end = self._screen.spans[element]
        inside = range(start, end)[:_MOST_PIECES_OF_A_LINE]
        counted = self._any_count(at for at in inside if not self._screen.pieces[at].traits & Trait.COUNTER)
        return is_line_element(element) and (start < heading or counted)

    def _title_in(self, span: Span) -> int | None:
        if span not in self._first_title:
            self._first_title[span] = next(
                (at for at in range(*span) if could_be_title(self._screen, at)), None
            )
        return self._first_title[span]

    def _any_count(self, indexes: Iterable[int]) -> bool:
        return any(states_quantity(self._screen, at) for at in indexes)

    def _heads(self, prices: list[int]) -> Iterator[Line]:
        """Each price with the smallest element that also shows a title."""
        screen = self._screen
        own: dict[Element, list[int]] = {}
        for at in prices:
            for element, span in screen.outward(screen.pieces[at].element):
                if self._title_in(span) is not None:
                    own.setdefault(element, []).append(at)
                    break
        heads = [head for element, amounts in own.items() for head in self._split(element, amounts)]
        heads.sort(key=lambda head: (head.start, -head.end))
        for place, head in enumerate(heads):
            if self._is_remark(head):
                yield from self._line_around(head, prices)
            elif not self._sums_up(head, heads, place):
                yield head

    def _line_around(self, remark: Line, prices: list[int]) -> Iterator[Line]:
        """An item's only price may share its box with a remark, such as "Em até 5 dias úteis"."""
        screen = self._screen
        if remark.flat or screen.pieces[remark.prices[0]].traits & Trait.OPTION:
            return
        for element, (start, end) in islice(screen.outward(remark.element), 4):
            alone = count(prices, start, end) == len(remark.prices) and not count(self._taken, start, end)
            if not alone or end - start > _MOST_PIECES_OF_A_LINE:
                return
            title = self._title_in((start, end))
            if title is None or screen.words[COMPLEMENT_TEXT].match(screen.pieces[title].key):
                return
            rest = [*range(start, remark.start), *range(remark.end, end)]
            titled = title < remark.start and not is_about_the_order(screen.words, screen.pieces[title].key)
            product = is_line_element(element) and hinted(element, "product")
            badges = [*range(start, title), *rest] if product else rest if titled else []
            if (titled and self._any_count(rest)) or (
                is_line_element(element) and any(screen.pieces[at].text.isdigit() for at in badges)
            ):
                yield Line(element, start, end, remark.prices)
                return

    def _sums_up(self, head: Line, heads: list[Line], place: int) -> bool:
        """A heading that shows the sum of the counted lines under it."""
        pieces = self._screen.pieces
        inner = list(takewhile(lambda other: other.start < head.end, heads[place + 1 : place + 60]))
        if not inner or is_line_element(head.element):
            return False
        cents = [amount.mills for line in (head, *inner) if (amount := pieces[line.prices[-1]].amount)]
        counted = [is_counted(self._screen, list(range(line.start, line.end))) for line in inner]
        own_count = self._any_count(range(head.start, inner[0].start))
        return (
            head.prices[-1] < inner[0].start and any(counted) and not own_count and cents[0] == sum(cents[1:])
        )

    def _split(self, element: Element, prices: list[int]) -> Iterator[Line]:
        """Titles and prices that are plain siblings make a line each."""
        screen = self._screen
        start, end = screen.spans[element]
        titles = [
            self._title_before(at, max(start, floor + 1))
            for floor, at in zip([-1, *prices], prices, strict=False)
        ]
        shapes = [shape(screen.pieces[at].element) for at in titles if at is not None]
        repeats = len(shapes) > 1 and len(set(shapes)) == 1 and not is_line_element(element)
        if not repeats and not count(self._taken, start, end) and end - start <= _MOST_PIECES_OF_A_LINE:
            yield Line(element, start, end, prices)
            return
        lines: list[Line] = []
        for title, at in zip(titles, prices, strict=True):
            if title is not None:
                lines.append(Line(element, title, at + 1, [at], flat=True))
            elif lines and at - lines[-1].end < 4:
                lines[-1].prices.append(at)
                lines[-1].end = at + 1
        yield from lines

    def _title_before(self, price: int, floor: int) -> int | None:
        """Where the line of a price among siblings starts: at its quantity, or else at the nearest title."""
        pieces = self._screen.pieces
        title = None
        for at in range(price - 1, max(floor, price - 6) - 1, -1):
            if pieces[at].live_amount or count(self._taken, at, at + 1):
                break
            if could_be_title(self._screen, at) and title is None:
                title = at
            if title is not None and states_quantity(self._screen, at):
                return at
        return title

    def _is_remark(self, head: Line) -> bool:
        """A fee, a notice, a total or a way to pay, and not a thing bought."""
        screen = self._screen
        title = self._title_in((head.start, head.end))
        if title is None or screen.words[COMPLEMENT_TEXT].match(screen.pieces[title].key):
            return True
        if hinted(head.element, "complement") or hinted_within(
            screen.pieces[title].element, head.element, "complement"
        ):
            return True
        if self._any_count(range(head.start, head.end)):
            return False
        if is_about_the_order(screen.words, screen.pieces[title].key):
            return True
        before = neighbours(screen, head.prices[0])[0]
        return role_of(screen.words, before) is Role.NOTICE or all(
            screen.pieces[at].traits & Trait.OPTION for at in head.prices
        )

    def _place(self, head: Line, lines: list[Line]) -> None:
        last = lines[-1] if lines else None
        if last is not None and head.start < last.end:
            if self._title_in((head.start, head.end)) == self._title_in((last.start, last.end)):
                last.prices = sorted({*last.prices, *head.prices})  # A unit price beside the same title.
            elif (
                not is_line_element(last.element)
                and is_line_element(head.element)
                and head.element.tag != "li"
            ):
                lines[-1] = head  # What was taken for a line is a heading with a sum, around the real ones.
            else:
                last.complements.append((head.start, head.end))
        elif last is not None and is_complement(self._screen, self._taken, head, lines):
            last.complements.append((head.start, head.end))
        else:
            lines.append(head)

    def _widen(self, line: Line, starts: list[int]) -> None:
        """Take in a counter or a title that stands beside the priced part, within the same item."""
        screen = self._screen
        if line.flat:
            return
        element: Element | None = line.element
        counted = self._any_count(range(line.start, line.end))
        for _ in range(6):
            if element is None:
                return
            start, end = screen.spans[element]
            if (
                count(starts, start, end) > 1
                or count(self._taken, start, end)
                or end - start > _MOST_PIECES_OF_A_LINE
            ):
                return
            added = [*range(start, line.start), *range(line.end, end)]
            brings_count = not counted and any(
                states_quantity(screen, at) or screen.pieces[at].text.isdigit() for at in added
            )
            if is_line_element(element) or brings_count:
                line.element, line.start, line.end = element, start, end
                counted |= brings_count
                if is_line_element(element) and (counted or element.tag in ("li", "tr")):
                    return
            element = element.parent
