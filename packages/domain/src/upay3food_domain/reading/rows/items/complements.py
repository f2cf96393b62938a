"""An item's line, and whether the priced text after it is its complement or the next item."""

from dataclasses import dataclass, field

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.quantities import any_quantity
from upay3food_domain.reading.text.elements import count, is_line_element, shape

COMPLEMENT_TEXT = r"\+ ?\S|<note> ?[:.]"
_LISTS = frozenset({"ul", "ol", "table", "tbody"})


@dataclass(eq=False)
class Line:
    """The pieces of one item.

    `prices` are its own amounts; `complements` add nothing. A `flat` line has no element of its own.
    """

    element: Element
    start: int
    end: int
    prices: list[int]
    complements: list["Line"] = field(default_factory=list)
    flat: bool = False


def build_of(element: Element) -> tuple[str, ...]:
    """Later class names are a line's state, such as being the first or on sale."""
    names = element.attrs.get("class", "").split()
    return element.parent.tag if element.parent else "", element.tag, *names[:1]


def is_complement(screen: Screen, taken: list[int], lines: list[Line], later: Line) -> bool:
    """It is when the two share a box that holds one item, and not a list of them."""
    line = lines[-1]
    box = screen.around(line.start, later.end)
    start, end = screen.spans[box]
    if box.tag in _LISTS or count(taken, start, end) or (len(lines) > 1 and lines[-2].start >= start):
        return False
    first, second = (screen.branch(one.start, box) for one in (line, later))
    same_depth = (line.element is first) == (later.element is second)
    alike = build_of(first) == build_of(second) and (same_depth or "class" in first.attrs)
    if alike and (is_line_element(first) or not _is_repeated(screen, box)):
        return False
    return is_line_element(box) or any_quantity(screen, range(start, later.start))


def _is_repeated(screen: Screen, box: Element) -> bool:
    """A box beside another of its kind, which also opens with a quantity, is one item."""
    outer = box.parent or box
    (start, end), (first, last) = screen.spans[box], screen.spans[outer]
    beside = (screen.branch(at, outer) for at in (start - 1, end) if first <= at < last)
    twins = (screen.spans[other] for other in beside if shape(other) == shape(box))
    return any(any_quantity(screen, range(*span)[:3]) for span in twins)
