"""What is on screen, indexed so that no rule has to walk the page again."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property

from upay3food_domain.reading.amounts import join_split_amount
from upay3food_domain.reading.page import Element, Page
from upay3food_domain.reading.pieces import hinted
from upay3food_domain.reading.visible_text import VisibleText
from upay3food_domain.reading.words.markup import Trait

Span = tuple[int, int]
"""Pieces from the first index up to, and without, the second."""

_LONGEST_LABEL = 80
_MOST_PIECES_OF_AN_OPTION = 12


class Screen:
    def __init__(self, page: Page) -> None:
        text = VisibleText(page)
        dialogs = _marked(text, Trait.DIALOG)
        if behind := {element for element in text.veiled if _is_behind(element, dialogs)}:
            text = VisibleText(page, behind)
        self.root = page.root
        self.pieces = text.pieces
        self.spans = text.spans
        self.unseen = text.unseen
        self._text = text
        for at in text.priced:
            join_split_amount(self.pieces, at, self._stand_alone)
        self.amounts = [at for at in text.priced if self.pieces[at].amount]
        for at in self.amounts:
            if self.pieces[at].traits & Trait.FORMER:
                self._strike_if_replaced(at)
        for at in text.radios:
            self._mark_option(at)

    def marked(self, trait: int) -> list[Element]:
        """The dialogs, links, cards or headings that show something, in order."""
        return _marked(self._text, trait)

    @cached_property
    def links(self) -> list[tuple[Element, str]]:
        link, spans = Trait.LINK, self.spans
        return [
            (element, element.attrs.get("href", ""))
            for element, own in self._text.landmarks
            if own & link and element.parent in spans
        ]

    def starting_with(self, pattern: re.Pattern[str]) -> Iterator[int]:
        """The pieces that a pattern from `line_start` finds, in one search over the page's text."""
        index, at = -1, 0
        for found in pattern.finditer(self._plain_text):
            index += self._plain_text.count("\n", at, found.start() + 1)
            at = found.start() + 1
            yield index

    def holding(self, word: str) -> Iterator[int]:
        """The pieces that have the word near their start."""
        text = self._plain_text
        index, at = -1, 0
        while (found := text.find(word, at)) >= 0:
            index += text.count("\n", at, found)
            at = text.index("\n", found)
            yield index

    @cached_property
    def _plain_text(self) -> str:
        joined = "\n".join(["", *[piece.text[:_LONGEST_LABEL] for piece in self.pieces], ""])
        return unicodedata.normalize("NFD", joined).encode("ascii", "ignore").lower().decode()

    def around(self, start: int, end: int) -> Element:
        """The smallest element that holds these pieces."""
        element = self.pieces[start].element
        while self.spans[element][1] < end and element.parent is not None:
            element = element.parent
        return element

    def outward(self, element: Element | None) -> Iterator[tuple[Element, Span]]:
        """The element, then each one around it that shows more than the last."""
        last = None
        while element is not None:
            span = self.spans.get(element)
            if span is not None and span != last:
                yield element, span
                last = span
            element = element.parent

    def branch(self, at: int, outer: Element) -> Element:
        """The child of `outer` that holds a piece, or `outer` itself for its own text."""
        element = self.pieces[at].element
        while element is not outer and element.parent is not outer and element.parent is not None:
            element = element.parent
        return element

    def amounts_in(self, start: int, end: int) -> list[int]:
        return between(self.amounts, start, end)

    def _stand_alone(self, first: int, last: int) -> bool:
        return self.spans[self.around(first, last + 1)][0] == first

    def _strike_if_replaced(self, at: int) -> None:
        near = (self.pieces[index] for index in self.amounts_in(at - 1, at + 5))
        if any(piece.live_amount and not piece.traits & Trait.FORMER for piece in near):
            self.pieces[at].traits |= Trait.STRUCK

    def _mark_option(self, at: int) -> None:
        """Hand a radio's state to its caption and price: the rest of its own box, or what follows it."""
        radios = self._text.radios
        start, end = at, at + 1
        for _, (first, last) in self.outward(self.pieces[at].element):
            if count(radios, first, last) > 1 or last - first > _MOST_PIECES_OF_AN_OPTION:
                if end - start == 1:
                    start, end = self._beside_radio(at, first, last)
                break
            if any("total" in piece.key for piece in self.pieces[first:last]):
                break
            start, end = first, last
            if count(self.amounts, start, end):
                break
        for piece in self.pieces[start:end]:
            piece.traits |= self.pieces[at].traits & Trait.OPTION

    def _beside_radio(self, at: int, first: int, last: int) -> Span:
        radios = self._text.radios
        place = bisect_left(radios, at)
        if self.pieces[last - 1].traits & Trait.RADIO:  # Each radio follows its caption.
            return max(first, radios[place - 1] + 1 if place else 0, at - _MOST_PIECES_OF_AN_OPTION), at
        end = min(last, at + _MOST_PIECES_OF_AN_OPTION, *radios[place + 1 : place + 2])
        prices = [index for index in self.amounts_in(at, end) if self.pieces[index].live_amount]
        end = prices[0] + 1 if prices else min(end, at + 2)
        return at, next((index for index in range(at, end) if "total" in self.pieces[index].key), end)


def line_start(pattern: str) -> re.Pattern[str]:
    return re.compile(rf"\n[ *\[(]{{0,3}}{pattern}(?![a-z])")


def between(indexes: Sequence[int], start: int, end: int) -> list[int]:
    return list(indexes[bisect_left(indexes, start) : bisect_left(indexes, end)])


def count(indexes: Sequence[int], start: int, end: int) -> int:
    return bisect_left(indexes, end) - bisect_left(indexes, start)


def _marked(text: VisibleText, trait: int) -> list[Element]:
    return [element for element, own in text.landmarks if own & trait and element in text.spans]


def _is_behind(element: Element, dialogs: list[Element]) -> bool:
    """A dialog veils the page around it. A panel that is veiled for being closed stays so."""
    classes = element.attrs.get("class", "")
    is_panel = hinted(element, "drawer") or element.attrs.get("role") == "dialog"
    if not dialogs or (is_panel and "open" not in classes):
        return False
    around_dialog: set[Element] = set()
    step = dialogs[-1].parent
    while step is not None:
        around_dialog.add(step)
        step = step.parent
    if element.parent in around_dialog:
        return True
    ancestor = element.parent
    while ancestor is not None and ancestor not in around_dialog:
        if "inert" in ancestor.attrs or ancestor.attrs.get("aria-hidden") == "true":
            return False
        ancestor = ancestor.parent
    return element.tag == "main" or (element.parent is not None and element.parent.parent in around_dialog)
