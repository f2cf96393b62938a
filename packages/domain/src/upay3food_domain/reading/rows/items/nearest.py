"""Which lines are the order's: the list nearest to the summary."""

from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.items import Item, item_of
from upay3food_domain.reading.rows.items.lines import LineFinder
from upay3food_domain.reading.rows.roles import CHARGES, REDUCTIONS
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import Span, is_line_element
from upay3food_domain.reading.words.markup import Trait

_NEAR = 12


def items_of(screen: Screen, summary: Summary, others: list[Summary], buttons: list[int]) -> list[Item]:
    total, subtotal = summary.total, summary.opening.value if summary.opening else None
    whole = [one for one in others if one.opening]
    own = [row for one in (summary, *whole) for row in (*one.above, *one.rows)] + [
        row for row in summary.below if row.role
    ]
    own += [
        row
        for one in others
        for row in one.totals
        if total and row.value == total.value != summary.rows[0].value
    ]
    taken = {at for row in own for at in (*row.label, *row.prices)}
    taken.update(at for button in buttons for at in range(*screen.button_around(button)))
    finder = LineFinder(screen, sorted(taken), bare=not screen.units_of(summary.rows[0].prices))
    panels = [span for other in whole if (span := _panel_of(screen, other, summary))]
    items = _nearest(screen, summary.element, finder, panels, subtotal)
    # Titled prices that nothing marks as bought may be anything's, unless they fit or stand by the summary.
    charges = sum(
        -abs(row.value) if row.role in REDUCTIONS else row.value
        for row in summary.rows
        if row.role in CHARGES
    )
    fit = sum(item.mills for item in items) in (subtotal, total and total.value - charges)
    near = all(summary.start - _NEAR < item.line.end <= summary.end for item in items)
    return (
        items
        if fit or near or (subtotal and len(items) > 1) or any(i.counted or i.marked for i in items)
        else []
    )


def _panel_of(screen: Screen, other: Summary, chosen: Summary) -> Span | None:
    """The most that a repeated summary has around it without the chosen one."""
    apart = [span for _, span in screen.outward(other.element) if not span[0] <= chosen.start < span[1]]
    return apart[-1] if apart else None


def _nearest(
    screen: Screen, summary: Element, finder: LineFinder, other_panels: list[Span], subtotal: int | None
) -> list[Item]:
    """The lines nearest to the summary. Titled prices with no quantity give way to lines that have one."""
    uncounted: list[Item] = []
    nearest_counted: list[Item] = []
    uncounted_is_list = False
    in_dialog = screen.pieces[screen.spans[summary][0]].traits & Trait.DIALOG
    for panel, spans in _widening(screen, summary, other_panels):
        items = [item for line in finder.within(panel, spans) if (item := item_of(screen, line, panel))]
        if in_dialog:  # Beneath a bag lies a menu, so a price there needs a quantity to be an item.
            items = [
                item for item in items if item.counted or screen.pieces[item.used[0]].traits & Trait.DIALOG
            ]
        if counted := [item for item in items if item.counted]:
            counted = _listed_once(_with_their_kin(counted, items), subtotal)
            if subtotal in (None, sum(item.mills for item in counted)):
                return counted
            nearest_counted = nearest_counted or counted
        if nearest_counted:
            continue
        marked = [item for item in items if item.marked]
        nearest = _with_their_kin(marked, items) if marked else _nearest_list(screen, items, summary)
        is_list = (
            len(nearest) > 1 or bool(marked) or any(is_line_element(item.line.element) for item in nearest)
        )
        if nearest and (not uncounted or (is_list and not uncounted_is_list)):
            uncounted, uncounted_is_list = nearest, is_list
            if is_list and sum(item.mills for item in nearest) == subtotal:
                break
    return nearest_counted or _listed_once(uncounted, subtotal)


def _listed_once(items: list[Item], subtotal: int | None) -> list[Item]:
    """A wide and a narrow layout may each have the whole list."""
    first, second = items[: len(items) // 2], items[len(items) // 2 :]
    twice = [(item.quantity, item.mills) for item in first] == [
        (item.quantity, item.mills) for item in second
    ]
    apart = {_build(item.line.element) for item in first}.isdisjoint(
        _build(item.line.element) for item in second
    )
    apart |= [item.title for item in first] == [item.title for item in second] and _lists(first).isdisjoint(
        _lists(second)
    )
    return first if twice and apart and sum(item.mills for item in items) != subtotal else items


def _lists(items: list[Item]) -> set[Element | None]:
    return {item.line.element.parent for item in items}


def _widening(screen: Screen, summary: Element, others: list[Span]) -> Iterator[tuple[Element, list[Span]]]:
    """What each wider element adds. A repeated summary's own panel comes last."""
    done: Span | None = None
    for element, (start, end) in screen.outward(summary):
        spans = [(start, done[0]), (done[1], end)] if done else [(start, end)]
        for first, last in others:
            spans = [
                part
                for a, b in spans
                for part in ((a, min(b, first)), (max(a, last), b))
                if part[0] < part[1]
            ]
        yield element, spans
        done = (start, end)
    for span in others:
        yield screen.around(*span), [span]


def _with_their_kin(sure: list[Item], items: list[Item]) -> list[Item]:
    """A line with no quantity is an item too when it is built like one that has."""
    builds = {_build(item.line.element) for item in sure}
    return [item for item in items if _build(item.line.element) in builds]


def _build(element: Element) -> tuple[str, ...]:
    """Later class names are a line's state, such as being the first or on sale."""
    names = element.attrs.get("class", "").split()
    return element.parent.tag if element.parent else "", element.tag, *names[:1]


def _nearest_list(screen: Screen, items: list[Item], summary: Element) -> list[Item]:
    priced = [item for item in items if item.mills]
    if not priced:
        return []
    start = screen.spans[summary][0]
    nearest = min(priced, key=lambda item: abs(item.line.start - start))
    return _with_their_kin([nearest], items)
