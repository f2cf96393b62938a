"""How a summary's rows could make its total.

| Question | The usual way | The other, where the page bears it out |
|---|---|---|
| Tax | Added | Already in the prices |
| A discount | Taken off the subtotal | Already out of it |
| A discount with a sum after it | As it is shown | Shown without its tax |
| A saving | Taken off | Only a boast |
| Charges above the subtotal | Already in it | Added |
| A row that the next ones restate or break down | Each is counted | Counted once |
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product, takewhile

from upay3food_domain.reading.rows.roles import CHARGES, SUMS, TOTALS, Meaning, Role
from upay3food_domain.reading.rows.rows import Row
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import shape
from upay3food_domain.reading.words.markup import Trait

_COUNTED = (*CHARGES, Role.PAYMENT, None)
_TAX_RATES = (0.04, 0.275)


@dataclass(frozen=True, slots=True)
class Addition:
    """One way to add a summary's rows up.

    `opening` is None where the items stand for the subtotal. `missed` is a sum not met on the way.
    """

    opening: Row | None
    subtotal: int
    counted: tuple[Row, ...]
    missed: Row | None = None

    @property
    def computed(self) -> int:
        return self.subtotal + sum(row.effect for row in self.counted)

    def makes(self, total: Row | None) -> bool:
        return total is not None and not self.missed and self.computed in total.values


def additions_of(summary: Summary, items: Sequence[int], inside: Sequence[Role]) -> Iterator[Addition]:
    """The usual way first. `items` are the lines' possible sums; `inside`, what the subtotal may hold."""
    steps = summary.steps
    if not any(row.role is Role.TAX for row in steps):
        steps += [row for row in summary.after if row.role is Role.TAX and not row.in_prose]
    starts: list[tuple[Row | None, int, list[Row]]] = []
    if summary.opening:
        goods = summary.opening.value - sum(row.effect for row in summary.above)
        if goods != summary.opening.value and goods in items:
            starts.append((None, goods, [*summary.above, *steps]))
        starts.append((summary.opening, summary.opening.value, steps))
        if included := _tax_said_to_be_included(summary, steps):
            starts.append((summary.opening, summary.opening.value, [*steps, included]))
        starts += _after_an_untaxed_discount(summary.opening, steps)
    else:
        starts += [(None, subtotal, steps) for subtotal in items]
        # The subtotal may go by a name of the shop's own: the first row, or one that sums those before it.
        for place, row in enumerate(takewhile(lambda row: row.role is None and row.label, steps)):
            if not place or row.value == sum(earlier.value for earlier in steps[:place]):
                starts.append((row, row.value, steps[place + 1 :]))
    taxes = [(), (Role.TAX,)] if Role.TAX in inside else [()]
    reductions = [(), (Role.SAVING,), *([(Role.SAVING, Role.DISCOUNT)] if Role.DISCOUNT in inside else [])]
    ways = product(starts, taxes, reductions, [(), summary.above], [False, True])
    for (opening, subtotal, rows), tax, reduction, above, once in ways:
        kept = [row for row in (*above, *rows) if row.role not in (*tax, *reduction) and not row.in_prose]
        yield _added_up(opening, subtotal, _each_once(kept) if once else kept)


def _after_an_untaxed_discount(opening: Row, steps: list[Row]) -> list[tuple[Row, int, list[Row]]]:
    """Among prices with tax, a discount without it takes off more than it shows. The sum after it is true."""
    discount = sum(-row.effect for row in takewhile(lambda row: row.effect < 0, steps))
    place = next((place for place, row in enumerate(steps) if row.effect >= 0), 0)
    if not (place and steps[place].role in SUMS):
        return []
    taxed = _TAX_RATES[0] <= (opening.value - steps[place].value) / discount - 1 <= _TAX_RATES[1]
    return [(steps[place], steps[place].value, steps[place + 1 :])] * taxed


def _tax_said_to_be_included(summary: Summary, steps: list[Row]) -> Row | None:
    """The total includes it, which leaves open whether the subtotal does."""
    remarks = (row for row in summary.after if row.role is Role.INCLUDED and row.meaning.covers is Role.TAX)
    row = None if any(row.role is Role.TAX for row in steps) else next(remarks, None)
    return replace(row, meaning=Meaning(Role.TAX)) if row else None


def _added_up(opening: Row | None, subtotal: int, rows: list[Row]) -> Addition:
    missed, running = None, subtotal
    for row in rows:
        if row.role in _COUNTED:
            running += row.effect
        elif row.role is Role.SUBTOTAL or (row.role in TOTALS and not row.meaning.loose):
            missed = missed or (None if running in row.values else row)
    return Addition(opening, subtotal, tuple(row for row in rows if row.role in _COUNTED), missed)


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
            parts += other.effect
            if parts == row.effect:
                kept[-1], place = row if row.role else other, end
                break
    return kept


def _could_restate(other: Row, row: Row) -> bool:
    """An echo for screen readers, the option that a row prices, or a part of a heading's sum."""
    if other.text == row.text:
        return shape(other.element) != shape(row.element)
    is_a_part = abs(other.value) < abs(row.value)
    return bool((row.traits | other.traits) & Trait.CHOSEN) or row.role is Role.TAX or is_a_part
