"""Which rows go together: those that lead up to one, those that follow it, and those that are an item's."""

from itertools import islice, takewhile

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.quantities import has_a_quantity_cell, is_counted
from upay3food_domain.reading.rows.items.titles import could_be_title
from upay3food_domain.reading.rows.roles import CHARGES, FEES, SUMS, Role
from upay3food_domain.reading.rows.rows import Row, Rows
from upay3food_domain.reading.text.elements import count, hinted, is_line_element
from upay3food_domain.reading.words.markup import Trait

NEAR = 14
_MOST_PIECES_OF_A_LINE = 40


def on_an_item(rows: Rows, row: Row) -> bool:
    """Whether a row is part of one titled and counted thing, as an item's own "Subtotal" is."""
    screen, is_a_sum = rows.screen, row.role in SUMS
    if row.sign == "-" and row.role is None and row.label and _repeats_its_price(row):
        return False
    is_a_name = row.meaning.loose and row.role is Role.TOTAL
    if row.label and (is_a_name or not is_a_sum) and has_a_quantity_cell(screen, row.label[0], row.prices[0]):
        return True
    of_a_summary = (*FEES, Role.PAYMENT, *(() if is_a_sum else SUMS))
    for element, (start, end) in islice(screen.outward(screen.pieces[row.prices[0]].element), 6):
        if end - start > _MOST_PIECES_OF_A_LINE:
            break
        beside = [other for other in rows.within(start, end) if other is not row]
        if any(other.role in of_a_summary for other in beside):
            break
        rest = [at for at in range(start, end) if not (is_a_sum and at in row.label) or is_a_name]
        listed = is_line_element(element) or hinted(element, "product")
        counted = (listed or not beside or not is_a_sum) and is_counted(screen, rest, listed=listed)
        if counted and any(could_be_title(screen, at) for at in rest if at < row.prices[0]):
            return True
    return False


def _repeats_its_price(row: Row) -> bool:
    """A discount that is listed as a line has a unit price and a total, both below zero."""
    return len(row.prices) > 1 and len(row.values) == 1


def preceding(rows: Rows, row: Row, *, only_alike: bool) -> list[Row]:
    """Nearest first: the rows that are built like this one, and perhaps any charge right above it."""
    found = [row]
    for other in reversed(rows.within(row.start - NEAR * 5, row.start)):
        gap = found[-1].start - other.end
        is_a_charge = other.role in (*CHARGES, Role.INCLUDED) or other.sign == "-"
        adjoins = gap < 4 and is_a_charge and not other.traits & Trait.OPTION
        if gap > NEAR or other.role in SUMS or on_an_item(rows, other):
            break
        if (only_alike or not adjoins) and not _are_alike(rows, other, found[-1]):
            break
        found.append(other)
    return found[1:]


def following(rows: Rows, last: Row, summary: Element) -> list[Row]:
    """The rows after a summary's last: in its element, or just after it."""
    end = min(rows.screen.spans[summary][1], last.end + NEAR * 2)
    later = rows.within(last.end, max(end, last.end + NEAR))
    return list(takewhile(lambda row: row.role is not Role.SUBTOTAL and not on_an_item(rows, row), later))


def _are_alike(rows: Rows, one: Row, other: Row) -> bool:
    """Siblings that each hold little but their own price."""
    screen = rows.screen
    holder = screen.around(min(one.start, other.start), max(one.end, other.end))
    boxes = {row: screen.branch(row.prices[0], holder) for row in (one, other)}
    alone = (count(rows.prices, *screen.spans[box]) <= len(row.prices) + 1 for row, box in boxes.items())
    return boxes[one].tag == boxes[other].tag and (boxes[one] is holder or all(alone))
