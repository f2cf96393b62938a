"""Small questions about an element and its place in the tree."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import islice

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.words.markup import hints

Span = tuple[int, int]
"""From the first index up to, and without, the second."""


def between(indexes: list[int], start: int, end: int) -> list[int]:
    return indexes[bisect_left(indexes, start) : bisect_left(indexes, end)]


def count(indexes: Sequence[int], start: int, end: int) -> int:
    return bisect_left(indexes, end) - bisect_left(indexes, start)


def ancestry(element: Element | None) -> Iterator[Element]:
    """The element, and each one around it."""
    while element is not None:
        yield element
        element = element.parent


def hinted(element: Element, hint: str) -> bool:
    return hint in hints(element.attrs.get("class", ""))


def hinted_within(element: Element | None, outer: Element | None, hint: str) -> bool:
    """Whether the element, or one around it that is inside `outer`, has the hint."""
    while element is not None and element is not outer:
        if hinted(element, hint):
            return True
        element = element.parent
    return False


def is_line_element(element: Element) -> bool:
    """Marked as one entry of a list or a table."""
    by_role = element.attrs.get("role") in ("row", "listitem")
    by_class = hinted(element, "line") and not hinted(element, "layout")
    return element.tag in ("li", "tr", "article") or by_role or by_class


def shape(element: Element) -> tuple[str, str]:
    return element.tag, element.attrs.get("class", "")


def path_of(element: Element) -> str:
    """The last steps to an element, as a CSS selector: `div.summary > p.total > span`."""
    steps = [[one.tag, *one.attrs.get("class", "")[:80].split()[:2]] for one in islice(ancestry(element), 4)]
    return " > ".join(map(".".join, reversed(steps)))
