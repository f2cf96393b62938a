"""An item's line, and whether the priced text after it is its complement or the next item."""

from dataclasses import dataclass, field

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.quantities import LINE_ACTION, states_quantity
from upay3food_domain.reading.rows.items.titles import could_be_title
from upay3food_domain.reading.text.elements import Span, count, is_line_element, shape

_LISTS = frozenset({"ul", "ol", "table", "tbody"})
_PIECES_NEARBY = 40


@dataclass(eq=False)
class Line:
    """`prices` are its own amounts; `complements` add nothing. A `flat` line has no element of its own."""

    element: Element
    start: int
    end: int
    prices: list[int]
    complements: list[Span] = field(default_factory=list)
    flat: bool = False


def is_complement(screen: Screen, taken: list[int], head: Line, lines: list[Line]) -> bool:
    """It is when the two share a box that holds one item, and not a list of them."""
    line = lines[-1]
    if line.flat or head.flat:
        return False
    box = screen.around(line.start, head.end)
    start, end = screen.spans[box]
    if count(taken, start, end) or box.tag in _LISTS or (len(lines) > 1 and lines[-2].start >= start):
        return False
    first, second = screen.branch(line.start, box), screen.branch(head.start, box)
    if shape(first) == shape(second) and "class" in first.attrs and is_line_element(first):
        return False
    if is_line_element(box) and box.tag != "article":
        return True
    before = range(max(start, line.start - _PIECES_NEARBY), line.start)
    counted = any(states_quantity(screen, at) for at in range(before.start, head.start))
    kin = first.tag == second.tag and _first_class(first) == _first_class(second)
    if not (kin and (_first_class(first) or _depth(line.element, box) == _depth(head.element, box))):
        return counted and not (is_line_element(first) and is_line_element(second))
    # Built alike, they are two lines, unless the box is itself repeated or ends in one item's buttons.
    under_a_heading = any(could_be_title(screen, at) for at in before)
    return (
        counted
        and not under_a_heading
        and (_is_repeated(screen, taken, box) or _ends_in_buttons(screen, line, box))
    )


def _is_repeated(screen: Screen, taken: list[int], box: Element) -> bool:
    if box.parent is None:
        return False
    (start, end), (first, last) = screen.spans[box], screen.spans[box.parent]
    for other in [screen.branch(at, box.parent) for at in (start - 1, end) if first <= at < last]:
        span = screen.spans[other]
        alike = shape(other) == shape(box) and count(screen.amounts, *span) and not count(taken, *span)
        if alike and any(states_quantity(screen, at) for at in range(*span)[:3]):
            return True
    return False


def _ends_in_buttons(screen: Screen, line: Line, box: Element) -> bool:
    """One "Editar" may be the whole list's; "Editar" and "Remover" after all of the prices are an item's."""
    end = screen.spans[box][1]
    if end - line.start > _PIECES_NEARBY:
        return False
    actions = [at for at in range(line.start, end) if screen.words[LINE_ACTION].match(screen.pieces[at].key)]
    return len(actions) > 1 and not count(screen.amounts, actions[0], end)


def _first_class(element: Element) -> list[str]:
    return element.attrs.get("class", "").split()[:1]


def _depth(element: Element | None, outer: Element) -> int:
    steps = 0
    while element is not None and element is not outer:
        element, steps = element.parent, steps + 1
    return steps
