"""Finding the summary: from each "Subtotal" outward until a "Total" is enclosed."""

from bisect import bisect_left
from dataclasses import dataclass, field
from itertools import pairwise

from upay3food_domain.reading.labels import CHARGES, TOTALS, Role, role_of
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.payable import prices_among
from upay3food_domain.reading.pieces import hinted
from upay3food_domain.reading.quantities import LINE_ACTION, states_quantity
from upay3food_domain.reading.rows import Row, Rows, is_words
from upay3food_domain.reading.screen import Screen, between, count, line_start
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of

_OTHER_SUM_LABELS = line_start(rf"(?=[abdfimoprsvy\d])(?:\d+ )?{any_of('goods', 'final_total', 'subtotal')}")
_MOST_PIECES_OF_AN_ITEM = 40


@dataclass(eq=False)
class Summary:
    """`totals` are the "Total" rows that the element holds, in order; there may be none."""

    element: Element
    subtotal: Row
    totals: list[Row] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Found:
    """`stray_totals` have an amount and belong to no summary and to no item."""

    summaries: list[Summary]
    stray_totals: list[Row]


def values_of(row: Row) -> list[int]:
    prices = prices_among(row.screen, row.indexes)
    return list(dict.fromkeys(piece.amount.cents for piece in prices if piece.amount))


def find_summaries(screen: Screen, rows: Rows) -> Found:
    labelled = _labelled_rows(screen, rows)
    subtotals = _subtotals(labelled)
    starts = [row.start for row in subtotals]
    opening = set(subtotals)
    totals = [
        row
        for row in labelled
        if row.role in TOTALS and row not in opening and not _is_on_an_item(row, starts)
    ]
    priced = [row for row in totals if row.priced]
    # A "Total" that is still blank closes its summary too, or the climb would end at some other price.
    closing = [
        row
        for row in totals
        if row.priced or not (count(starts, row.end, row.end + 1) or _is_column_header(row))
    ]
    summaries = _without_lines(_enclose(screen, subtotals, closing))
    if not summaries:
        blank = [row for row in labelled if row.role is Role.SUBTOTAL and not row.priced]
        summaries = _enclose(screen, [row for row in blank if not _is_column_header(row)], priced)
    if not summaries:
        summaries = [_without_total(screen, row) for row in subtotals[-1:] if row.role is Role.SUBTOTAL]
    taken = {row for summary in summaries for row in summary.totals}
    return Found(summaries, [row for row in priced if row not in taken])


def _subtotals(labelled: list[Row]) -> list[Row]:
    """Where nothing is called "Subtotal", it is "Produtos (2)", or a "Total" before fees and a total."""
    priced = [row for row in labelled if row.priced]
    return (
        [row for row in priced if row.role is Role.SUBTOTAL]
        or [row for row in priced if row.role is Role.GOODS and _is_bare_sum(row)]
        or [
            row
            for row, following in pairwise(priced)
            if row.role is Role.TOTAL and following.role in TOTALS and _are_fellow_rows(row, following)
        ]
    )


def _without_lines(summaries: list[Summary]) -> list[Summary]:
    """Items that carry both labels are no summaries, as the one that adds them up shows."""
    lines = [summary for summary in summaries if _is_one_line(summary)]
    wholes = [summary for summary in summaries if not _is_one_line(summary)]
    added = sum(sum(values_of(line.subtotal)) for line in lines)
    return wholes if len(wholes) == 1 and [added] == values_of(wholes[0].subtotal) else summaries


def _labelled_rows(screen: Screen, rows: Rows) -> list[Row]:
    """The row of each piece that may be a "Subtotal" or "Total" label."""
    pieces = screen.pieces
    found: dict[int, Row] = {}
    row_at: dict[tuple[int, int], dict[int, Row]] = {}
    for at in sorted({*screen.holding("total"), *screen.starting_with(_OTHER_SUM_LABELS)}):
        if role_of(pieces[at].key) not in (Role.SUBTOTAL, Role.GOODS, *TOTALS) or not is_words(pieces[at]):
            continue
        if pieces[at].traits & (Trait.COMPLEMENT | Trait.CARD):
            continue  # The buyer's note and a dish's description are free text.
        span = (at, at + 1)
        for _, span in screen.outward(pieces[at].element):
            if count(screen.amounts, *span) or span[1] - span[0] > _MOST_PIECES_OF_AN_ITEM:
                break
        if span not in row_at:
            row_at[span] = {index: row for row in rows.within(*span) for index in row.indexes}
        if row := row_at[span].get(at):
            found.setdefault(row.start, row)
    return [found[start] for start in sorted(found)]


def _is_bare_sum(row: Row) -> bool:
    return row.priced and len(row.label_pieces) == 1 and len(values_of(row)) == 1


def _is_column_header(row: Row) -> bool:
    """A header stands among other headers, in an element with no amount at all."""
    screen = row.screen
    if row.holder.tag == "thead":
        return True
    for _, (start, end) in screen.outward(screen.pieces[row.start].element):
        if end - start > len(row.label_pieces):
            beside = screen.pieces[max(start, row.start - 6) : min(end, row.start + 6)]
            words = [piece for piece in beside if is_words(piece)]
            return (
                not any(piece.amount for piece in beside)
                and len(words) > 1
                and role_of(words[0].key) not in CHARGES
            )
    return False


def _is_on_an_item(total: Row, subtotals: list[int]) -> bool:
    """A "Total" that follows a title and a quantity, in an element with none of the summary's rows."""
    screen = total.screen
    for element, (start, end) in screen.outward(total.element):
        if count(subtotals, start, end) or end - start > _MOST_PIECES_OF_AN_ITEM:
            return False
        before = [piece for piece in screen.pieces[start : total.start] if is_words(piece)]
        if any(role_of(piece.key) in CHARGES for piece in before):
            return False
        marked = any(
            states_quantity(piece) or LINE_ACTION.match(piece.key) for piece in screen.pieces[start:end]
        )
        if before and (marked or element.tag in ("li", "article") or hinted(element, "product")):
            return True
    return False


def _is_one_line(summary: Summary) -> bool:
    """An item that carries both labels: it has a quantity, and at most one price before its "Subtotal"."""
    screen = summary.subtotal.screen
    start, end = screen.spans[summary.element]
    if end - start > _MOST_PIECES_OF_AN_ITEM or count(screen.amounts, start, summary.subtotal.start) > 1:
        return False
    pieces = screen.pieces[start:end]
    listed = summary.element.tag in ("li", "tr") or hinted(summary.element, "line")
    charged = any(role_of(piece.key) in CHARGES for piece in pieces)
    return listed and not charged and any(states_quantity(piece) for piece in pieces)


def _enclose(screen: Screen, subtotals: list[Row], totals: list[Row]) -> list[Summary]:
    """Each total goes to the innermost summary around it, so an item's "Subtotal" never claims one."""
    starts = [row.start for row in totals]
    total_at = dict(zip(starts, totals, strict=True))
    reached: dict[Element, list[Row]] = {}
    for subtotal in subtotals if totals else ():
        for element, span in screen.outward(subtotal.element):
            if count(starts, *span):
                reached.setdefault(element, []).append(subtotal)
                break
    summaries: list[Summary] = []
    for element in sorted(reached, key=lambda element: screen.spans[element][1] - screen.spans[element][0]):
        enclosed = between(starts, *screen.spans[element])
        own = [total_at.pop(start) for start in enclosed if start in total_at]
        if len(own) < len(enclosed):
            own = [row for row in own if row.start > reached[element][0].start and row.priced]
        if own:
            summaries.append(_summary(element, reached[element], own))
    return sorted(summaries, key=lambda summary: summary.subtotal.start)


def _summary(element: Element, subtotals: list[Row], totals: list[Row]) -> Summary:
    """Of several subtotals, the last before the total opens the summary; the earlier ones are items'."""
    starts = [row.start for row in subtotals]
    closing = next((row for row in totals if row.start > starts[0]), None)
    place = bisect_left(starts, closing.start) - 1 if closing else 0
    # A second subtotal among the same rows is a running sum, as after a discount.
    while place and _are_fellow_rows(subtotals[place - 1], subtotals[place]):
        place -= 1
    return Summary(element, subtotals[place], totals)


def _are_fellow_rows(first: Row, second: Row) -> bool:
    screen = first.screen
    if second.start - first.end > 12 or first.element.parent is not second.element.parent:
        return False
    words = [piece for piece in screen.pieces[first.end : second.start] if is_words(piece)]
    return bool(words) and role_of(words[0].key) in CHARGES


def _without_total(screen: Screen, subtotal: Row) -> Summary:
    wider = (
        element
        for element, span in screen.outward(subtotal.element)
        if span != (subtotal.start, subtotal.end)
    )
    return Summary(next(wider, subtotal.element), subtotal)
