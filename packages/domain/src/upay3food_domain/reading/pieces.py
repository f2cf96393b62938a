"""The unit of reading: a run of visible words, or one amount."""

from typing import NamedTuple

from upay3food_domain.folding import fold
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.words.markup import Trait, hints

# No label is longer, so no pattern needs to see more of a text than this.
_LONGEST_KEY = 300


class Amount(NamedTuple):
    """`currency` is None for a bare number and for "Grátis". `sign` is `-`, `+` or empty."""

    cents: int
    currency: str | None
    sign: str = ""
    free: bool = False


class Piece:
    __slots__ = ("_key", "amount", "element", "text", "traits")

    def __init__(self, text: str, element: Element, traits: int, amount: Amount | None = None) -> None:
        self.text = text
        self.element = element
        self.traits = traits
        self.amount = amount
        self._key: str | None = None

    @property
    def key(self) -> str:
        """The text as the word tables spell it."""
        if self._key is None:
            self._key = fold(self.text[:_LONGEST_KEY]).replace("’", "'")
        return self._key

    @property
    def live_amount(self) -> Amount | None:
        """The amount, unless it is crossed out, an option that was not chosen, or a known decoy."""
        return None if self.traits & (Trait.STRUCK | Trait.UNCHOSEN | Trait.DECOY) else self.amount


def hinted(element: Element, hint: str) -> bool:
    return hint in hints(element.attrs.get("class", ""))


def hinted_within(element: Element | None, outer: Element | None, hint: str) -> bool:
    """Whether the element, or one around it that is inside `outer`, has the hint."""
    while element is not None and element is not outer:
        if hinted(element, hint):
            return True
        element = element.parent
    return False


def shape(element: Element) -> tuple[str, str]:
    return element.tag, element.attrs.get("class", "")


def path_of(element: Element) -> str:
    """The last steps to an element, as a CSS selector: `div.summary > p.total > span`."""
    steps: list[str] = []
    step: Element | None = element
    while step is not None and len(steps) < 4:
        steps.append(".".join([step.tag, *step.attrs.get("class", "")[:80].split()[:2]]))
        step = step.parent
    return " > ".join(reversed(steps))
