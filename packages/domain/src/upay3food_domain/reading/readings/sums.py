"""How a summary's rows could make its total.

| Question | The usual way | The other, where the page bears it out |
|---|---|---|
| Tax | Added | Already in the prices |
| A discount | Taken off the subtotal | Already out of it |
| A saving | Taken off | Only a boast |
| Charges above the subtotal | Already in it | Added |
| A row that the next ones restate or break down | Each is counted | Counted once |
| A sum on the way | It is the running total | A new start, after unknown rows or with tax put in |
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

from upay3food_domain.reading.rows.roles import CHARGES, OPENINGS, REDUCTIONS, TOTALS, Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import shape

_COUNTED = (*CHARGES, Role.PAYMENT, None)


@dataclass(frozen=True, slots=True)
class Reading:
    """`opening` is None where the items stand for the subtotal. `missed` is a sum not met on the way."""

    opening: Row | None
    subtotal: int
    counted: tuple[Row, ...]
    missed: Row | None = None

    @property
    def computed(self) -> int:
        return self.subtotal + sum(map(effect_of, self.counted))

    def makes(self, total: Row | None) -> bool:
        return total is not None and not self.missed and self.computed in total.values


@dataclass(frozen=True, slots=True)
class BorneOut:
    tax_included: bool
    discount_in_subtotal: bool


def effect_of(row: Row) -> int:
    """A discount lowers the total whatever its sign."""
    return -abs(row.value) if row.role in REDUCTIONS else row.value


def steps_of(summary: Summary) -> tuple[list[Row], list[Row]]:
    """The rows that lead from the opening to the total, and those that come after both."""
    total, rows = summary.total, [row for row in summary.rows if row is not summary.opening]
    if total is None or (summary.opening and total.start < summary.opening.start):
        return [row for row in rows if row not in summary.totals], list(summary.below)
    return rows[: rows.index(total)], [*rows[rows.index(total) + 1 :], *summary.below]


def readings_of(summary: Summary, items: Sequence[int], borne_out: BorneOut) -> Iterator[Reading]:
    """The usual way first. `items` are the sums that the item lines could make."""
    steps, after = steps_of(summary)
    if not any(row.role is Role.TAX for row in steps):
        steps += [row for row in after if row.role is Role.TAX and not row.in_prose]
    starts: list[tuple[Row | None, int, list[Row]]] = []
    if summary.opening:
        starts.append((summary.opening, summary.opening.value, steps))
    else:
        starts += [(None, subtotal, steps) for subtotal in items]
        # The subtotal may go by a name of the shop's own: the first row, or one that sums those before it.
        for place, row in enumerate(takewhile(lambda row: row.role is None and row.label, steps)):
            if not place or row.value == sum(earlier.value for earlier in steps[:place]):
                starts.append((row, row.value, steps[place + 1 :]))
    ways = product(
        starts,
        [(), (Role.TAX,)] if borne_out.tax_included else [()],
        [(), (Role.SAVING,), *([(Role.SAVING, Role.DISCOUNT)] if borne_out.discount_in_subtotal else [])],
        [(), summary.above],
        [False, True],
    )
    for (opening, subtotal, rows), no_tax, no_reduction, above, once in ways:
        kept = [
            row for row in (*above, *rows) if row.role not in (*no_tax, *no_reduction) and not row.in_prose
        ]
        yield _added_up(opening, subtotal, _each_once(kept) if once else kept)


def _added_up(opening: Row | None, subtotal: int, rows: list[Row]) -> Reading:
    counted: list[Row] = []
    missed, running, since = None, subtotal, 0
    for row in rows:
        if row.role in _COUNTED:
            counted.append(row)
            running += effect_of(row)
        elif row.role is Role.SUBTOTAL or (row.role in TOTALS and not row.meaning.loose):
            between = counted[since:]
            qualified = any(one and (one.meaning.covers or one.meaning.leaves_out) for one in (opening, row))
            unrelated = any(one.role is None for one in between) or (qualified and not between)
            if running not in row.values and row.role in OPENINGS and unrelated:
                opening, subtotal, running, counted = row, row.value, row.value, []
            elif running not in row.values:
                missed = missed or row
            since = len(counted)
    return Reading(opening, subtotal, tuple(counted), missed)


def _each_once(rows: list[Row]) -> list[Row]:
    """Without the rows that repeat the one before them in other words or another form, alone or together."""
    kept, place = [], 0
    while place < len(rows):
        row, parts = rows[place], 0
        kept.append(row)
        place += 1
        for end, other in enumerate(rows[place : place + 6], place + 1):
            akin = other.role in _COUNTED and (other.role is row.role or None in (row.role, other.role))
            if not akin or not _could_restate(other, row):
                break
            parts += effect_of(other)
            if parts == effect_of(row):
                kept[-1], place = row if row.role else other, end
                break
    return kept


def _could_restate(other: Row, row: Row) -> bool:
    """An echo for screen readers, the option that a row prices, or a part of a heading's sum."""
    if other.text == row.text:
        return shape(other.element) != shape(row.element)
    return (
        row.chosen
        or other.chosen
        or row.role is Role.TAX
        or abs(other.value) < abs(row.value)
        or (row.role in REDUCTIONS and shape(other.element) != shape(row.element))
    )
