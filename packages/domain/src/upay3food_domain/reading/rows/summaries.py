"""A summary is the rows from a subtotal to its total. A total with no subtotal has the charges above it."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import pairwise, takewhile

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.neighbours import NEAR, following, on_an_item, preceding
from upay3food_domain.reading.rows.roles import CHARGES, OPENINGS, TOTALS, Role
from upay3food_domain.reading.rows.rows import Row, Rows

_FARTHEST_OPENING = 150


@dataclass(frozen=True, slots=True, eq=False)
class Summary:
    """The block of rows that leads to a total.

    `rows` run from the first sum or charge to the last, without item lines.
    """

    element: Element
    rows: tuple[Row, ...]
    opening: Row | None
    totals: tuple[Row, ...]
    above: tuple[Row, ...] = ()
    below: tuple[Row, ...] = ()

    @property
    def total(self) -> Row | None:
        """The last, which is what is charged now. A label with unknown words gives way to a plain one."""
        plain = [row for row in self.totals if not row.meaning.loose] or self.totals
        return plain[-1] if plain else None

    @property
    def start(self) -> int:
        return min(row.start for row in (*self.above, *self.rows))

    @property
    def end(self) -> int:
        return max(row.end for row in self.rows)

    @property
    def steps(self) -> list[Row]:
        """The rows that lead from the opening to the total."""
        total, rows = self.total, [row for row in self.rows if row is not self.opening]
        if total is None or (self.opening and total.start < self.opening.start):
            return [row for row in rows if row not in self.totals]
        return rows[: rows.index(total)]

    @property
    def after(self) -> list[Row]:
        """The rows that come after both."""
        last = max((row.start for row in (self.opening, self.total, *self.steps) if row), default=0)
        return [*(row for row in self.rows if row.start > last), *self.below]


def find_summaries(rows: Rows) -> list[Summary]:
    labelled = [row for row in rows.sums() if not row.in_prose]
    # A box that is marked as an item, and has the page's only subtotal and total, is the summary.
    whole = [row.role in TOTALS for row in labelled] == [False, True]
    sums = [row for row in labelled if not on_an_item(rows, row)] or (labelled if whole else [])
    openings = _openings(rows, sums)
    places = [row.prices[0] for row in openings]
    totals_of: dict[Row | None, dict[Row, int]] = {row: {} for row in (None, *openings)}
    for total in (row for row in sums if row.role in TOTALS and row not in totals_of):
        opening, size = _opening_of(rows, total, openings, places)
        totals_of[opening][total] = size
    found: list[Summary] = []
    for place, opening in enumerate(openings):
        if members := _members(opening, totals_of[opening]):
            first = max(bisect_left(places, found[-1].end if found else 0), place - 4)
            found.append(_summary(rows, [*openings[first:place], opening], members))
    # A subtotal with no total is a summary only on a page that has no better one.
    if openings and not found:
        found.append(_summary(rows, openings[-1:], []))
    placed = {total for one in found for total in one.totals}
    alone = (total for totals in totals_of.values() for total in totals if total not in placed)
    found += [_without_opening(rows, total) for total in alone]
    return sorted(found, key=lambda one: one.start)


def _openings(rows: Rows, sums: list[Row]) -> list[Row]:
    """Each subtotal. Where none went just before, also a total with charges and another total after it."""
    found: list[Row] = []
    for previous, row, later in zip([None, *sums], sums, [*sums[1:], None], strict=False):
        near = previous if previous and row.start - previous.end < NEAR * 2 else None
        opens = row.role is Role.SUBTOTAL or (row.role is Role.PARTIAL and near is None)
        if row.role is Role.TOTAL and later and later.role in (*TOTALS, Role.PARTIAL):
            steps = rows.within(row.end, later.start) if later.start - row.end <= NEAR * 2 else []
            opened = near is not None and (near.role in OPENINGS or found[-1:] == [near])
            opens = any(one.role in CHARGES for one in steps[:1]) and not (opened or row.meaning.loose)
        found += [row] * opens
    return found


def _opening_of(rows: Rows, total: Row, openings: list[Row], places: list[int]) -> tuple[Row | None, int]:
    """The nearest opening in the smallest element that holds one, and that element's size."""
    at = total.prices[0]
    place = bisect_left(places, at)
    for _, (start, end) in rows.screen.outward(rows.screen.pieces[at].element):
        if place and places[place - 1] >= start:
            return openings[place - 1] if at - places[place - 1] < _FARTHEST_OPENING else None, end - start
        if place < len(places) and places[place] < end:
            near = places[place] - at < NEAR and not total.meaning.loose
            return openings[place] if near else None, end - start
    return None, 0


def _members(opening: Row, sizes: dict[Row, int]) -> list[Row]:
    """Of the totals that lead back to one opening, those that share the smallest element with it."""
    after = [total for total in sizes if total.start > opening.start] or list(sizes)
    tightest = min(map(sizes.__getitem__, after), default=0)
    members = [total for total in after if sizes[total] == tightest]
    close = takewhile(lambda pair: pair[1].start - pair[0].end < NEAR * 2, pairwise(members))
    return members[: len(list(close)) + 1]


def _summary(rows: Rows, openings: list[Row], totals: list[Row]) -> Summary:
    """It starts at the earliest of `openings` that is in one element with the last and the totals."""
    sums = (openings[-1], *totals)
    start, end = min(row.start for row in sums), max(row.end for row in sums)
    element = rows.screen.around(start, end)
    opening = next(row for row in openings if row.start >= rows.screen.spans[element][0])
    # Where prices stand in a column of their own, a row's price may come after the total's.
    spanned = (row for row in rows.within(min(start, opening.start), end + NEAR) if row.start < end)
    own = [row for row in spanned if row in (opening, *totals) or _is_no_item(rows, row)]
    own.sort(key=lambda row: row.start)
    below = following(rows, max(own, key=lambda row: row.end), element)
    if not totals or totals[-1].start < opening.start:
        charges = list(takewhile(lambda row: row.role in CHARGES, below))
        own, below = own + charges, below[len(charges) :]
    below = [*(row for total in totals[-1:] for row in rows.tax_within(total)), *below]
    above = list(takewhile(lambda row: row.role in CHARGES, preceding(rows, own[0], only_alike=True)))
    return Summary(element, tuple(own), opening, tuple(totals), tuple(reversed(above)), tuple(below))


def _is_no_item(rows: Rows, row: Row) -> bool:
    plainly_a_charge = row.role in CHARGES and len(row.label) == 1 and len(row.text.split()) < 6
    return plainly_a_charge or not on_an_item(rows, row)


def _without_opening(rows: Rows, total: Row) -> Summary:
    own = (*reversed(preceding(rows, total, only_alike=False)), total)
    element = rows.screen.around(own[0].start, total.end)
    return Summary(element, own, None, (total,), below=tuple(following(rows, total, element)))
