"""What is on screen, cut into words and amounts, and indexed so that no rule has to walk the page again."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from upay3food_domain.reading.amounts.signs import Signs
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import Span, ancestry, between
from upay3food_domain.reading.text.visible import VisibleText
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import Trait


class Amount(NamedTuple):
    """An amount, in thousandths. `unit` is its currency sign, and empty for a bare number or "Grátis"."""

    mills: int
    unit: str
    sign: str = ""
    free: bool = False


class Piece(NamedTuple):
    """A run of words, or one amount. `key` is the text as the word tables spell it."""

    text: str
    key: str
    element: Element
    traits: int
    amount: Amount | None

    @property
    def charged_amount(self) -> Amount | None:
        """The amount, unless it is crossed out, an option that was not chosen, or a known decoy."""
        return None if self.traits & (Trait.STRUCK | Trait.UNCHOSEN | Trait.DECOY) else self.amount


@dataclass(frozen=True, slots=True, eq=False)
class Screen:
    """A page's visible text as a list of pieces. Rules name a piece by its index, `at`."""

    text: VisibleText
    words: Words
    signs: Signs
    pieces: Sequence[Piece]
    spans: Mapping[Element, Span]
    amounts: list[int]
    first_piece: Sequence[int]
    """Of each run of the text, and of the end."""
    keys: str
    """Every piece's key, each after a line break, for one search over the whole page."""
    units: frozenset[str] = frozenset()
    """The currency signs that the page shows."""
    options: Sequence[tuple[int, Span]] = ()
    """Each radio or checkbox, with all that belongs to it: its caption, its price and its panel."""

    def marked(self, trait: int) -> list[Element]:
        """The dialogs, cards or headings that show something, in order."""
        return [element for element, own in self.text.landmarks if own & trait and element in self.spans]

    def links(self) -> list[tuple[Element, str]]:
        """Each link with its address. One that shows only a picture counts if there is text beside it."""
        return [(link, link.attrs.get("href", "")) for link in self.text.links if link.parent in self.spans]

    def saying(self, template: str) -> Iterator[int]:
        """The pieces in which a pattern of `Words` is found. A leading line break ties it to their start."""
        search, keys, index, at = self.words.in_page(template).search, self.keys, -1, 0
        while (found := search(keys, at)) and (inside := found.start() + 1) < len(keys):
            index += keys.count("\n", at, inside)
            at = keys.index("\n", inside)
            yield index

    def saying_in(self, template: str, spans: Iterable[Span]) -> list[int]:
        """The words in these spans in which a pattern is found. Each different text is searched once."""
        pieces, near, done = self.pieces, list[int](), 0
        for start, end in sorted(spans):
            if end > done:
                near += range(start if start > done else done, end)
                done = end
        near = [at for at in between(near, 0, len(pieces)) if not pieces[at].amount]
        found = set(filter(self.words[template].search, {pieces[at].key for at in near}))
        return [at for at in near if pieces[at].key in found]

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

    def units_of(self, indexes: Iterable[int]) -> list[str]:
        """The different currency signs among these pieces."""
        return list(
            dict.fromkeys(amount.unit for at in indexes if (amount := self.pieces[at].amount) and amount.unit)
        )

    def button_around(self, at: int) -> Span:
        """A caption that is in no button or link still has the amounts that were cut from its own text."""
        own, tags = self.pieces[at].element, ("button", "a", "input")
        buttons = (one for one in ancestry(own) if one.tag in tags or one.attrs.get("role") == "button")
        return self.spans[next(buttons, own)]

    def key_of(self, start: int, end: int) -> str:
        return " ".join([piece.key for piece in self.pieces[max(start, 0) : end]])
