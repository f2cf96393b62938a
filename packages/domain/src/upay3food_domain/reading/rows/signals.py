"""The buttons and headings that say which step of an order the buyer is at."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import Trait

BUTTONS = ("place_order", "next_step", "leave_bag")
_WHOLE = (*BUTTONS, "add", "bag_heading", "checkout_heading")
_OPENING = ("empty_bag", "order_at", "pix", "search", "menu")
_ANY = rf"\n\W{{0,3}}<{'|'.join((*_WHOLE, *_OPENING))}>"
# After another sentence it must be a whole one: "Your order is confirmed once you pay" is none.
_CONFIRMED = r"[\n.!](?:(?<=\n)[^\w\n]{0,3}|(?<!\n)(?P<later> ))(?P<said><confirmed>)(?(later)(?=[.!\n]))"
_NEVER_LINKS = ("confirmed", "bag_heading", "checkout_heading", "search")
# A whole caption may go on with a way to pay, a count or an amount.
_ENDING = r"(?= (?:<with|plain> [\w ]{1,30}|\d+ <goods>)[\W\d_]*$)"


@dataclass(frozen=True, slots=True)
class Signals:
    """For each kind of label, its pieces and the words that were found in them."""

    found: Mapping[str, Mapping[int, str]]

    def at(self, *names: str) -> list[int]:
        return sorted(at for name in names for at in self.found[name])

    def named(self, *names: str) -> list[str]:
        """An order's number in a label is left out."""
        said = dict.fromkeys(text for name in names for text in self.found[name].values())
        words = (re.sub(r" ?#?\d+", "", text).strip() for text in said)
        return [f"label:{text}" for text in dict.fromkeys(words)][:4]


def signals_of(screen: Screen) -> Signals:
    words = screen.words
    found: dict[str, dict[int, str]] = {name: {} for name in (*_WHOLE, *_OPENING, "confirmed")}
    kinds: dict[str, dict[str, str]] = {}
    for at in sorted({*screen.saying(_ANY), *screen.saying(_CONFIRMED)}):
        _, key, _, traits, _ = screen.pieces[at]
        if traits & (Trait.COMPLEMENT | Trait.CARD):
            continue
        if key not in kinds:
            kinds[key] = _kinds_of(words, key)
        is_a_step = traits & (Trait.HEADING | Trait.NAVIGATION) and not traits & Trait.BUTTON
        is_a_link = traits & (Trait.ACTION | Trait.NAVIGATION)
        for name, text in kinds[key].items():
            if not (is_a_step if name in BUTTONS else is_a_link and name in _NEVER_LINKS):
                found[name][at] = text
    return Signals(found)


def _kinds_of(words: Words, key: str) -> dict[str, str]:
    ends = [found.start() for found in words[_ENDING].finditer(key)]
    heads = [*(key[:end] for end in ends), key]
    whole = ((name, words[rf"\W*(?P<said><{name}>)[\W\d_]*$"].match(one)) for name in _WHOLE for one in heads)
    opening = ((name, words[rf"\W*(?P<said><{name}>)"].match(key)) for name in _OPENING)
    confirmed = "confirmed", words[_CONFIRMED].search(f"\n{key}\n")
    return {name: found["said"] for name, found in (*whole, *opening, confirmed) if found}
