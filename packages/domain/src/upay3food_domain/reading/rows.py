"""Rows: an amount belongs to the label in its own row, and to no other.

A row is usually one element. Where labels and amounts are plain siblings, as in a `<dl>` or a grid,
a label takes the amount that follows it directly.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from upay3food_domain.reading.labels import (
    INCLUDED,
    SUMS,
    Role,
    is_filler,
    role_of,
    role_of_label,
    stands_for_amount,
)
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.payable import prices_among
from upay3food_domain.reading.pieces import Piece, shape
from upay3food_domain.reading.quantities import states_quantity
from upay3food_domain.reading.screen import Screen, count
from upay3food_domain.reading.words.markup import Trait

_MOST_PIECES_OF_A_VALUE = 60
_CONTINUES = re.compile(r"[(,.]|via |ou |or ")


@dataclass(eq=False)
class Row:
    """The pieces at `indexes`. `holder` is the element in which the row was found."""

    screen: Screen = field(repr=False)
    holder: Element
    indexes: list[int]

    @property
    def start(self) -> int:
        return self.indexes[0]

    @property
    def end(self) -> int:
        return self.indexes[-1] + 1

    @cached_property
    def pieces(self) -> list[Piece]:
        return [self.screen.pieces[at] for at in self.indexes]

    @cached_property
    def label_pieces(self) -> list[Piece]:
        """The words before the amount, or else after it. A button in the row is no part of its label."""
        words: list[Piece] = []
        for piece in self.pieces:
            if words and (piece.amount or stands_for_amount(piece.key)):
                break
            if is_words(piece):
                words.append(piece)
        return [piece for piece in words if not piece.traits & Trait.BUTTON] or words

    @cached_property
    def role(self) -> Role | None:
        return role_of_label([piece.key for piece in self.label_pieces[:8]])

    @property
    def label(self) -> str:
        first, *rest = [piece.text for piece in self.label_pieces[:3]] or [""]
        return " ".join([first, *(text for text in rest if len(text) < 30)])[:80].strip(" :?")

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces[:12] if piece.text)[:160]

    @cached_property
    def priced(self) -> bool:
        return any(piece.live_amount for piece in self.pieces)

    @property
    def element(self) -> Element:
        return self.screen.around(self.start, self.end)


def is_words(piece: Piece) -> bool:
    if piece.amount or piece.traits & (Trait.DECOY | Trait.PRIVATE):
        return False
    return not is_filler(piece.key) and not stands_for_amount(piece.key)


@dataclass(slots=True)
class _Cell:
    """A child of the element being read, or a piece of that element's own text."""

    element: Element | None
    start: int
    end: int
    amounts: int
    first_word: int | None
    role: Role | None


class Rows:
    def __init__(self, screen: Screen) -> None:
        self._screen = screen
        self._known: dict[tuple[int, int], list[Row]] = {}

    def within(self, start: int, end: int) -> list[Row]:
        if (start, end) in self._known:
            return self._known[start, end]
        holder = self._screen.around(start, end)
        cells = self._cells(holder, start, end)
        row_shapes = {shape(cell.element) for cell in cells if cell.element and _is_whole_row(cell)}
        one_row = sum(bool(cell.amounts) for cell in cells) <= 1 or holder.tag == "tr"
        rows: list[Row] = []
        opened: _Opened | None = None
        for place, cell in enumerate(cells):
            if opened is not None and self._continues(opened, cell, one_row):
                opened.take(cell, self._screen)
            elif columns := self._side_by_side(holder, cell, cells[place + 1 : place + 2]):
                rows += columns
                opened = _Opened(Row(self._screen, holder, []), None)  # Swallows the column of amounts.
            elif cell.element and (_is_whole_row(cell) or self._is_group(cell, cells[place + 1 : place + 2])):
                inner = self.within(cell.start, cell.end)
                opened = None
                if (
                    len(inner) == 1
                    and len(cells) <= 3
                    and _only_remarks(inner[0], cells[place + 1 : place + 2])
                ):
                    inner = [Row(self._screen, holder, list(inner[0].indexes))]
                    opened = _Opened(inner[0], cell.role, worded=True)
                rows += inner
            elif cell.amounts or cell.first_word is not None:
                opened = _Opened(
                    Row(self._screen, holder, []), cell.role, leads=not rows, running=not cell.element
                )
                opened.take(cell, self._screen)
                rows.append(opened.row)
                if cell.element and not cell.amounts and _is_row_by_itself(cell.element, row_shapes):
                    opened = None
        self._known[start, end] = rows
        return rows

    def _cells(self, holder: Element, start: int, end: int) -> list[_Cell]:
        screen, pieces = self._screen, self._screen.pieces
        cells: list[_Cell] = []
        while start < end:
            child = screen.branch(start, holder)
            stop = start + 1 if child is holder else screen.spans[child][1]
            word = next((at for at in range(start, stop) if is_words(pieces[at])), None)
            role = None if word is None else role_of(pieces[word].key)
            amounts = count(screen.amounts, start, stop)
            cells.append(_Cell(None if child is holder else child, start, stop, amounts, word, role))
            start = stop
        return cells

    def _continues(self, opened: "_Opened", cell: _Cell, one_row: bool) -> bool:
        if cell.first_word is None:
            return not (opened.answered and cell.amounts)
        word = self._screen.pieces[cell.first_word]
        tag = cell.element.tag if cell.element else ""
        if tag == "dt":
            return False
        if (
            opened.role is Role.NOTICE
            and opened.running
            and cell.role not in SUMS
            and not word.traits & Trait.NEW_LINE
        ):
            return True
        if tag == "dd" and not cell.amounts:
            return True
        if cell.amounts:
            return (
                opened.worded
                and not (opened.priced or opened.answered)
                and self._is_value(opened, cell, one_row)
            )
        if opened.role in SUMS and not opened.priced and INCLUDED.search(word.key):
            return True
        if not opened.worded:  # The amount came first.
            return opened.leads and one_row
        if cell.role not in (None, Role.NOTICE):
            same = cell.role is opened.role or (opened.role is None and opened.words == "sub")
            return one_row and same and not opened.priced and cell.role not in (Role.GOODS, Role.SUBTOTAL)
        if word.traits & (Trait.SAME_NODE | Trait.BUTTON | Trait.OPTION) or _CONTINUES.match(word.key):
            return True
        if opened.priced:
            return one_row
        return one_row and not opened.answered and not self._has_other_label(cell)

    def _is_value(self, opened: "_Opened", cell: _Cell, one_row: bool) -> bool:
        """Whether a cell with both words and amounts, such as a list of carriers, answers the open label."""
        pieces = self._screen.pieces[cell.start : min(cell.end, cell.start + _MOST_PIECES_OF_A_VALUE)]
        roles = {role_of(piece.key) for piece in pieces if is_words(piece)}
        if not roles.isdisjoint((Role.SUBTOTAL, Role.TOTAL, Role.FINAL_TOTAL)) or cell.element is None:
            return False
        if cell.element.tag in ("td", "dd") or cell.element.attrs.get("role") == "cell":
            return opened.role is not None or cell.role is None
        assert cell.first_word is not None
        amount_leads = count(self._screen.amounts, cell.start, cell.first_word) > 0
        if amount_leads and cell.role in (None, Role.NOTICE, Role.GOODS):
            return one_row or (opened.role is not None and opened.role not in SUMS)
        if opened.role is None or opened.role in SUMS:
            return False
        if any(piece.traits & Trait.OPTION for piece in pieces):
            return opened.role is Role.DELIVERY or opened.leads
        own = one_row and opened.leads and cell.role in (None, Role.NOTICE, opened.role)
        return own and not any(states_quantity(piece) for piece in pieces)

    def _has_other_label(self, cell: _Cell) -> bool:
        assert cell.first_word is not None
        later = self._screen.pieces[cell.first_word + 1 : cell.end]
        return any(is_words(piece) and role_of(piece.key) not in (None, cell.role) for piece in later)

    def _is_group(self, cell: _Cell, following: list[_Cell]) -> bool:
        """A cell of several labels, as a table's header is, unless it stands before an amount of its own."""
        if cell.first_word is None or cell.end - cell.start == 1:
            return False
        answered = any(other.amounts == 1 and other.first_word is None for other in following)
        return not answered and self._has_other_label(cell)

    def _side_by_side(self, holder: Element, cell: _Cell, following: list[_Cell]) -> list[Row]:
        """A column of labels beside a column with as many amounts."""
        if cell.amounts or cell.role is None or not following or following[0].first_word is not None:
            return []
        pieces, other = self._screen.pieces, following[0]
        labels = [at for at in range(cell.start, cell.end) if is_words(pieces[at])]
        values = [
            at
            for at in range(other.start, other.end)
            if pieces[at].live_amount or stands_for_amount(pieces[at].key)
        ]
        if len(labels) != len(values) or len({role_of(pieces[at].key) for at in labels} - {None}) < 2:
            return []
        return [Row(self._screen, holder, list(pair)) for pair in zip(labels, values, strict=True)]


@dataclass(slots=True)
class _Opened:
    """The row being gathered: `running` in a sentence, `answered` by "A calcular" or a dash."""

    row: Row
    role: Role | None
    leads: bool = False
    running: bool = False
    worded: bool = False
    priced: bool = False
    answered: bool = False
    words: str = ""

    def take(self, cell: _Cell, screen: Screen) -> None:
        self.row.indexes += range(cell.start, cell.end)
        if cell.first_word is not None and not self.worded:
            self.worded, self.words = True, screen.pieces[cell.first_word].key
        if cell.amounts:
            self.priced = True
        elif not self.priced:
            shown = screen.pieces[cell.start : cell.end]
            keys = [piece.key for piece in shown if not piece.traits & Trait.ACTION]
            self.answered |= any(stands_for_amount(key) and key != "-" for key in keys)


def _is_whole_row(cell: _Cell) -> bool:
    return cell.amounts > 0 and cell.first_word is not None


def _only_remarks(label: Row, following: list[_Cell]) -> bool:
    """A label such as "Cupom R$ 5 OFF" holds an amount, and still has its value in the next cell."""
    answered = any(cell.amounts and cell.first_word is None for cell in following)
    return answered and not prices_among(label.screen, label.indexes)


def _is_row_by_itself(element: Element, row_shapes: set[tuple[str, str]]) -> bool:
    """A label in a row whose other cell is empty must not take the next row's amount."""
    cells = sum(isinstance(child, Element) for child in element.children)
    return element.tag in ("tr", "thead") or (shape(element) in row_shapes and cells > 0)
