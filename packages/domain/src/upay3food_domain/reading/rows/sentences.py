"""The pieces that make one flow of text, however its words and amounts are marked up."""

import re

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import Span, ancestry
from upay3food_domain.reading.words.markup import INLINE_TAGS, Trait

_REACH = 8
_BEFORE_A_SPACE = re.compile(r" (?=[.,;:!?)]|/\S)|(?<=\() ")


def sentence_around(screen: Screen, at: int) -> Span:
    """As far as the block that holds the piece runs on, with no line break or control in it."""
    pieces, block = screen.pieces, _block_of(screen.pieces[at].element)

    def runs_on(later: int) -> bool:
        one, other = pieces[later - 1 : later + 1]
        parted = other.traits & Trait.NEW_LINE or (one.traits ^ other.traits) & (Trait.OPTION | Trait.BUTTON)
        return not parted and _block_of(one.element) is _block_of(other.element) is block

    start, end = at, at + 1
    while start > max(at - _REACH, 0) and runs_on(start):
        start -= 1
    while end < min(at + _REACH, len(pieces)) and runs_on(end):
        end += 1
    return start, end


def text_in(screen: Screen, span: Span) -> str:
    shown = (
        piece.text for piece in screen.pieces[slice(*span)] if piece.text and not piece.traits & Trait.STRUCK
    )
    return _BEFORE_A_SPACE.sub("", " ".join(shown))


def _block_of(element: Element) -> Element:
    return next(
        (one for one in ancestry(element) if one.tag not in INLINE_TAGS or one.tag == "label"), element
    )
