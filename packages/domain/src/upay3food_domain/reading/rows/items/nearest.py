"""Which lines are the order's: the list nearest to the summary."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.complements import build_of
from upay3food_domain.reading.rows.items.items import Item, item_of
from upay3food_domain.reading.rows.items.lines import LineFinder
from upay3food_domain.reading.rows.roles import CHARGES
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import Span, is_line_element

_NEAR = 12


def items_of(screen: Screen, summary: Summary, others: list[Summary], buttons: list[int]) -> list[Item]:
    """Titled prices with no quantity give way to lines that have one."""
    subtotal = summary.opening.value if summary.opening else None
    bare = not screen.units_of(summary.rows[0].prices)
    finder = LineFinder(screen, _taken(screen, summary, others, buttons), bare=bare)
    counted: list[Item] = []
    uncounted: list[Item] = []
    for panel, spans in _rings(screen, summary, [one for one in others if one.opening]):
        found = [item for line in finder.within(panel, spans) if (item := item_of(screen, line))]
        items = _listed_once(_one_list(found, summary), subtotal)
        fits = sum(item.mills for item in items) == subtotal
        if any(item.counted for item in items):
            if fits or subtotal is None:
                return items
            counted = counted or items
        elif items and not (counted or uncounted):
            if fits and (len(items) > 1 or is_line_element(items[0].line.element)):
                return items
            uncounted = items
    # Titled prices that nothing marks as bought may be anything's, unless they fit or stand by the summary.
    near = all(summary.start - _NEAR < item.line.end <= summary.end for item in uncounted)
    charges = sum(row.effect for row in summary.steps if row.role in CHARGES)
    fits = sum(item.mills for item in uncounted) in (subtotal, summary.rows[-1].value - charges)
    return counted or (uncounted if near or fits or (subtotal and len(uncounted) > 1) else [])


def _taken(screen: Screen, summary: Summary, others: list[Summary], buttons: list[int]) -> list[int]:
    """The pieces of the summaries' own rows, of the total's repeats, and of the buttons."""
    total, whole = summary.total, [summary, *(one for one in others if one.opening)]
    rows = [row for one in whole for row in one.above + one.rows]
    rows += [row for row in summary.below if row.role]
    if total and total.value != summary.rows[0].value:
        rows += [row for one in others for row in one.totals if row.value == total.value]
    taken = {at for row in rows for at in (*row.label, *row.prices)}
    return sorted(taken.union(*(range(*screen.button_around(button)) for button in buttons)))


def _rings(screen: Screen, summary: Summary, copies: list[Summary]) -> Iterator[tuple[Element, list[Span]]]:
    """What each wider element adds. The panel of a repeated summary is a list apart, and comes last."""
    panels: list[Span] = []
    for copy in copies:
        panels += [(a, b) for _, (a, b) in screen.outward(copy.element) if not a <= summary.start < b][-1:]
    done = list(panels)
    for element, (start, end) in screen.outward(summary.element):
        spans = [(start, end)]
        for first, last in done:
            cut = (part for a, b in spans for part in ((a, min(b, first)), (max(a, last), b)))
            spans = [(a, b) for a, b in cut if a < b]
        yield element, spans
        done = [*panels, (start, end)]
    yield from ((screen.around(*span), [span]) for span in panels)


def _one_list(items: list[Item], summary: Summary) -> list[Item]:
    """The lines that are built like one with a quantity, or else like the nearest."""
    priced = sorted((one for one in items if one.mills), key=lambda one: abs(one.line.start - summary.start))
    builds = {build_of(item.line.element) for item in [item for item in items if item.counted] or priced[:1]}
    return [item for item in items if build_of(item.line.element) in builds]


def _listed_once(items: list[Item], subtotal: int | None) -> list[Item]:
    """A wide and a narrow layout may each have the whole list, each built in its own way."""
    halves = items[: len(items) // 2], items[len(items) // 2 :]
    first, second = ([(item.quantity, item.mills) for item in half] for half in halves)
    one, other = ({build_of(item.line.element) for item in half} for half in halves)
    twice = first == second and one.isdisjoint(other) and sum(item.mills for item in items) != subtotal
    return halves[0] if twice else items
