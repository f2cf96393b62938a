"""The buttons and headings that say which step of an order the buyer is at."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.words.markup import Trait

BUTTONS = ("place_order", "next_step", "leave_bag")
_WHOLE = (*BUTTONS, "add", "bag_heading", "checkout_heading")
_OPENING = ("empty_bag", "order_at", "pix", "confirmed", "search", "menu")
# After another sentence it must be a whole one: "Your order is confirmed once you pay" is none.
_LATER_SENTENCE = r"[.!] (<confirmed>)(?:[.!]|(?=\n)|$)"
_ANY = rf"\n\W{{0,3}}<{'|'.join((*_WHOLE, *_OPENING))}>|{_LATER_SENTENCE}"
_NEVER_LINKS = ("confirmed", "bag_heading", "checkout_heading", "search")


def caption(name: str) -> str:
    """A pattern for a whole text that is this entry, perhaps with a way to pay, a count or an amount."""
    return rf"\W*(<{name}>)(?: <with|plain> [\w ]{{1,30}}| \d+ <goods>)?[\W\d_]*$"


_PATTERNS = {**{name: caption(name) for name in _WHOLE}, **{name: rf"\W*(<{name}>)" for name in _OPENING}}
_PATTERNS["confirmed"] += f"|.*?{_LATER_SENTENCE}"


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
    found: dict[str, dict[int, str]] = {name: {} for name in _PATTERNS}
    kinds: dict[str, dict[str, str]] = {}
    for at in screen.saying(words[_ANY]):
        _, key, _, traits, _ = screen.pieces[at]
        if traits & (Trait.COMPLEMENT | Trait.CARD):
            continue
        if key not in kinds:
            matches = {name: words[pattern].match(key) for name, pattern in _PATTERNS.items()}
            kinds[key] = {name: said[1] or said[2] for name, said in matches.items() if said}
        is_a_step = traits & (Trait.HEADING | Trait.NAVIGATION) and not traits & Trait.BUTTON
        is_a_link = traits & (Trait.ACTION | Trait.NAVIGATION)
        for name, text in kinds[key].items():
            if not (is_a_step if name in BUTTONS else is_a_link and name in _NEVER_LINKS):
                found[name][at] = text
    return Signals(found)
