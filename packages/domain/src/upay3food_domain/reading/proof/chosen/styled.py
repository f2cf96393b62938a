"""Choices with no control: the marked one in a row of priced boxes, and one that an earlier step made."""

from collections.abc import Iterator
from itertools import islice

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import Span, between
from upay3food_domain.reading.words import markup
from upay3food_domain.reading.words.markup import Trait

_MOST_PIECES_OF_A_BOX = 8
_MOST_FIGURES = 200


def styled_choices(screen: Screen, near: int) -> Iterator[tuple[Element, bool]]:
    """Each box of such a row, and whether it is the marked one. `near` is where the summary is."""
    figures = sorted({*screen.amounts, *screen.saying("%")})
    boxes: dict[Element, None] = {}
    for at in sorted(figures, key=lambda at: abs(at - near))[:_MOST_FIGURES]:
        piece = screen.pieces[at]
        around = (
            () if piece.traits & (Trait.OPTION | Trait.LINK) else islice(screen.outward(piece.element), 3)
        )
        for element, (start, end) in around:
            if end - start <= _MOST_PIECES_OF_A_BOX and (box := _marked_around(screen, element)):
                boxes[box] = None
    for box in boxes:
        like = (one for one in box.parent.children if isinstance(one, Element)) if box.parent else ()
        row = [one for one in like if one.tag == box.tag and one in screen.spans]
        priced = [one for one in row if between(figures, *screen.spans[one])]
        if len(priced) > 1 and [one for one in row if _is_marked(one)] == [box]:
            yield from ((one, one is box) for one in row)


def recalled_choices(screen: Screen) -> Iterator[Span]:
    """As in "Shipping method: Express, $18.00, Change"."""
    words, pieces = screen.words, screen.pieces
    for at in screen.amounts[:_MOST_FIGURES]:
        links = [one.key for one in pieces[at + 1 : at + 3] if one.traits & Trait.ACTION]
        if links and not pieces[at].traits & Trait.OPTION and any(map(words[r"<change>$"].match, links)):
            before = range(max(at - 3, 0), at)
            heads = (one for one in before if words[r"<delivery_step>(?::|$)"].match(pieces[one].key))
            yield from ((head, at + 1) for head in islice(heads, 1) if not screen.amounts_in(head, at))


def _marked_around(screen: Screen, element: Element) -> Element | None:
    """The element, or a wrapper that shows no more than it."""
    outer: Element | None = element
    while outer and screen.spans.get(outer) == screen.spans[element]:
        if outer.attrs and _is_marked(outer):
            return outer
        outer = outer.parent
    return None


def _is_marked(element: Element) -> bool:
    """A slide or a step is "active" too, so that word counts only on a button."""
    attrs = element.attrs
    names = markup.PRESSED_CLASS if element.tag == "button" else markup.CHOSEN_CLASS
    pressed = element.tag == "button" and any(attrs.get(name) == on for name, on in markup.PRESSED_STATES)
    return pressed or ("class" in attrs and names.search(attrs["class"]) is not None)
