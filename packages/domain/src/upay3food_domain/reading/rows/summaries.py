"""A summary is the rows from a subtotal to its total. A total with no subtotal has the charges above it."""

from bisect import bisect_left
from dataclasses import dataclass
from itertools import islice, pairwise, takewhile

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.quantities import is_counted
from upay3food_domain.reading.rows.items.titles import could_be_title
from upay3food_domain.reading.rows.roles import CHARGES, FEES, OPENINGS, SUMS, TOTALS, Role
from upay3food_domain.reading.rows.rows import Row, Rows
from upay3food_domain.reading.text.elements import count, hinted, is_line_element
from upay3food_domain.reading.words.markup import Trait

_FARTHEST_OPENING = 150
_NEAR = 14
_MOST_PIECES_OF_A_LINE = 40


@dataclass(frozen=True, slots=True, eq=False)
class Summary:
    """`rows` run from the first sum or charge to the last, without item lines."""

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


def find_summaries(rows: Rows) -> list[Summary]:
    labelled = [row for row in rows.sums() if not row.in_prose]
    # A box that is marked as an item, and has the page's only subtotal and total, is the summary.
    whole = [row.role in TOTALS for row in labelled] == [False, True]
    sums = [row for row in labelled if not on_an_item(rows, row)] or (labelled if whole else [])
    openings = _openings(rows, sums)
    places = [row.prices[0] for row in openings]
    totals_of: dict[Row, list[tuple[int, Row]]] = {}
    alone: list[Row] = []
    for total in sorted(
        {row for row in sums if row.role in TOTALS}.difference(openings), key=lambda row: row.prices[0]
    ):
        opening, size = _opening_of(rows, total, openings, places)
        if opening:
            totals_of.setdefault(opening, []).append((size, total))
        else:
            alone.append(total)
    found: list[Summary] = []
    for opening in openings:
        members, others = _members(rows, opening, totals_of.get(opening, []))
        alone += others
        if members:
            earlier = openings[
                bisect_left(places, found[-1].end if found else 0) : bisect_left(places, opening.prices[0])
            ]
            found.append(_summary(rows, [*earlier[-4:], opening], members))
    found += _without_opening(rows, sorted(alone, key=lambda row: row.start))
    # A subtotal with no total is a summary only on a page that has no better one.
    if openings and not any(summary.opening for summary in found):
        found.append(_summary(rows, openings[-1:], []))
    return sorted(found, key=lambda summary: summary.start)


def on_an_item(rows: Rows, row: Row) -> bool:
    """Whether a row is part of one titled and counted thing, as an item's own "Subtotal" is."""
    screen = rows.screen
    for element, (start, end) in islice(screen.outward(screen.pieces[row.prices[0]].element), 6):
        if end - start > _MOST_PIECES_OF_A_LINE:
            break
        beside = [other for other in rows.within(start, end) if other is not row]
        if any(other.role in (*FEES, Role.PAYMENT) for other in beside) or (
            row.role not in SUMS and any(o.role in SUMS for o in beside)
        ):
            break
        rest = [at for at in range(start, end) if row.role not in SUMS or at not in row.label]
        listed = is_line_element(element) or hinted(element, "product")
        counted = (listed or not beside or row.role not in SUMS) and is_counted(screen, rest, listed=listed)
        if counted and any(could_be_title(screen, at) for at in rest if at < row.prices[0]):
            return True
    return False


def _openings(rows: Rows, sums: list[Row]) -> list[Row]:
    """Each subtotal. Where none went just before, also a total with charges and another total after it."""
    found: list[Row] = []
    for previous, row, later in zip([None, *sums], sums, [*sums[1:], None], strict=False):
        near = previous if previous and row.start - previous.end < _NEAR * 2 else None
        opened = near is not None and (near.role in OPENINGS or found[-1:] == [near])
        if row.role is Role.PARTIAL:
            opens = near is None or near.role in (Role.PARTIAL, Role.OTHER_TOTAL)
        elif (
            row.role is Role.TOTAL
            and later
            and later.role in (*TOTALS, Role.PARTIAL)
            and later.start - row.end <= _NEAR * 2
        ):
            charged = any(
                one.role in CHARGES
                for one in rows.within(row.end, later.start)[:1]
                if one.start - row.end < 5
            )
            opens = charged and not (opened or row.meaning.loose)
        else:
            opens = row.role is Role.SUBTOTAL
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
            near = places[place] - at < _NEAR and not total.meaning.loose
            return openings[place] if near else None, end - start
    return None, 0


def _members(rows: Rows, opening: Row, totals: list[tuple[int, Row]]) -> tuple[list[Row], list[Row]]:
    """Of the totals that lead back to one opening, those that go with it, and those that stand apart."""
    after = [entry for entry in totals if entry[1].start > opening.start] or totals
    tightest = min((size for size, _ in after), default=0)
    members: list[Row] = []
    for size, total in after:
        gap = total.start - members[-1].end if members else 0
        steps = rows.within(members[-1].end, total.start) if members and gap < _NEAR else []
        if (size == tightest and gap < _NEAR * 2) or (steps and all(row.role in CHARGES for row in steps)):
            members.append(total)
    return members, [total for _, total in totals if total not in members]


def _summary(rows: Rows, openings: list[Row], totals: list[Row]) -> Summary:
    screen = rows.screen
    ends = (openings[-1], *totals)
    element = screen.around(min(row.start for row in ends), max(row.end for row in ends))
    opening = openings[-1]
    for earlier in reversed(openings[:-1]):
        steps = [earlier, *rows.within(earlier.end, opening.start), opening]
        apart = any(
            later.start - one.end > 3 or on_an_item(rows, later) for one, later in pairwise(steps[:12])
        )
        if earlier.start < screen.spans[element][0] or apart:
            break
        opening = earlier
    start, end = min(row.start for row in (opening, *totals)), max(row.end for row in ends)
    # Where prices stand in a column of their own, a row's price may come after the total's.
    own = sorted(
        (row for row in rows.within(start, end + _NEAR) if row.start < end), key=lambda row: row.start
    )
    own = [
        row
        for row in own
        if row in (opening, *totals) or _is_plainly_a_charge(row) or not on_an_item(rows, row)
    ]
    below = _following(rows, max(own, key=lambda row: row.end), element)
    if not totals or totals[-1].start < opening.start:
        charges = list(takewhile(lambda row: row.role in CHARGES, below))
        own, below = own + charges, below[len(charges) :]
    above = list(takewhile(lambda row: row.role in CHARGES, _preceding(rows, own[0], alike=True)))
    return Summary(element, tuple(own), opening, tuple(totals), tuple(reversed(above)), tuple(below))


def _is_plainly_a_charge(row: Row) -> bool:
    return row.role in CHARGES and len(row.label) == 1 and len(row.text.split()) < 6


def _without_opening(rows: Rows, totals: list[Row]) -> list[Summary]:
    found: list[Summary] = []
    for total in totals:
        own = [*reversed(_preceding(rows, total, alike=False)), total]
        element = rows.screen.around(own[0].start, total.end)
        found.append(
            Summary(element, tuple(own), None, (total,), (), tuple(_following(rows, total, element)))
        )
    return found


def _preceding(rows: Rows, row: Row, *, alike: bool) -> list[Row]:
    """The rows that lead up to one, nearest first: charges, and rows that are built like it."""
    found: list[Row] = []
    for other in reversed(rows.within(row.start - _FARTHEST_OPENING // 2, row.start)):
        nearest = found[-1] if found else row
        if other is row:
            continue
        if nearest.start - other.end > _NEAR or other.role in SUMS or on_an_item(rows, other):
            break
        beside = (
            nearest.start - other.end < 4 and not rows.screen.pieces[other.prices[0]].traits & Trait.OPTION
        )
        if not _are_alike(rows, other, nearest) and (
            alike or not beside or other.role not in (*CHARGES, Role.INCLUDED)
        ):
            break
        found.append(other)
    return found


def _following(rows: Rows, last: Row, summary: Element) -> list[Row]:
    """The rows after a summary's last: in its element, or just after it."""
    end = min(rows.screen.spans[summary][1], last.end + _NEAR * 2)
    later = (row for row in rows.within(last.end, max(end, last.end + _NEAR)) if row is not last)
    return list(takewhile(lambda row: row.role not in OPENINGS[:1] and not on_an_item(rows, row), later))


def _are_alike(rows: Rows, one: Row, other: Row) -> bool:
    screen = rows.screen
    holder = screen.around(min(one.start, other.start), max(one.end, other.end))
    first, second = (screen.branch(row.prices[0], holder) for row in (one, other))
    own = all(
        b is holder or count(rows.prices, *screen.spans[b]) <= len(r.prices) + 1
        for b, r in ((first, one), (second, other))
    )
    twins = one.element.tag == other.element.tag and one.element.attrs.get(
        "class", "-"
    ) == other.element.attrs.get("class")
    return (own and first.tag == second.tag) or twins or holder.tag in ("table", "tbody")
