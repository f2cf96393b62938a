"""How many of an item: `2x`, `x2`, `2 un.`, "Qty: 2", a counter or a badge. Absent, it is one."""

import re
from collections.abc import Iterable
from functools import lru_cache

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import count, hinted_within
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import Trait

VARIANT = r"<variant>(?:\W*$| ?[:#.])"

_N = r"([1-9][0-9]{0,3})"
# "6x350ml" and "12 x 14" are sizes, and "2 X-Burger" is a title.
_BEFORE_TITLE = (
    rf"\(?0?{_N}(?:[xX×](?![0-9]|-\w)\)?| [x×](?= [^0-9]| [0-9]+ ?[a-zA-Z]{{1,2}}\b)"
    r"| ?(?i:<units>)\.?(?= (?!<connective> )))[ :-]*(?=\S)"
)
_AFTER_TITLE = (
    rf"(?: ?× ?|(?<![0-9]) \(?x ?| \(?x(?=[0-9])){_N}\)?$| \({_N} ?[x×]\)$"
    rf"| [-–] {_N} ?[x×]$| (?:[-–] )?{_N} <units>\.$"
)
_ALONE = (
    rf"[(\-•· ]*(?:0?{_N} ?(?:[x×@]|<units>\.?)|[x×] ?0?{_N}"
    rf"|<quantity>[ .:]*{_N}(?: ?<units>\.?| ?[x×@])?)[)|•·= ]*$"
)
_LABELLED = rf"<quantity>[ .:]+{_N}(?![0-9]|[.,][0-9])"
_SO_MANY_ITEMS = rf"\(?{_N} <goods>\W*$"
_LABEL = r"<quantity>[ .:]*$|[x×]$"
_SUFFIX = r"(?:[x×]|<units>\.?)$"
_BARE = rf"(?:[-−–] ?)?0*{_N}(?: ?\+)?$"
_PLAN = r"\d+ ?x \w+ <by_instalments>\W*$"
_DIGIT = re.compile("[1-9]")
_LARGEST_UNMARKED = 33  # Above this, a number with no mark is more likely a shoe size.


def any_quantity(screen: Screen, indexes: Iterable[int]) -> bool:
    """Whether one of these pieces is a counter, or has a number with its mark."""
    return any(
        not amount and (traits & Trait.COUNTER or _says_how_many(screen.words, text[:80], key))
        for text, key, _, traits, amount in map(screen.pieces.__getitem__, indexes)
    )


@lru_cache(maxsize=8192)
def _says_how_many(words: Words, text: str, key: str) -> bool:
    says = words[_ALONE].match(key) or words[_LABELLED].search(key) or words[_BEFORE_TITLE].match(text)
    return bool(says) and not is_a_plan(words, key)


def is_a_plan(words: Words, key: str) -> bool:
    """The number in "12x com juros" counts instalments."""
    return key[:1].isdigit() and key.count(" ") < 4 and words[_PLAN].match(key) is not None


def is_counted(screen: Screen, indexes: list[int], *, listed: bool = False) -> bool:
    """In what is `listed` as an item, a number by itself is enough."""
    bare = (screen.words[_BARE].match(screen.pieces[at].text) for at in indexes)
    return bool(any_quantity(screen, indexes) or stated_quantity(screen, indexes) or (listed and any(bare)))


def has_a_quantity_cell(screen: Screen, title: int, price: int) -> bool:
    """A number by itself just before the price makes "Delivery bag" or "Total care" an item."""
    if not title < price - 1 or " " not in screen.pieces[title].key:
        return False
    cell = screen.pieces[price - 1]
    apart = cell.element.tag != "sup" and screen.spans[screen.around(title, price)][1] > price
    return apart and not cell.amount and screen.words[_BARE].match(cell.text) is not None


def is_quantity_mark(words: Words, key: str) -> bool:
    """Whether a text is about the quantity first of all, and so no title."""
    return words[f"{_ALONE}|{_LABELLED} ?[,|•·/]|{_LABEL}|{_SUFFIX}"].match(key) is not None


def split_title(words: Words, text: str) -> tuple[str, int | None]:
    """Only a mark at either end counts: in "Açaí + 2x Morango" the 2x is a topping."""
    if found := words[_BEFORE_TITLE].match(text):
        return text[found.end() :], int(found[1])
    if found := words[_AFTER_TITLE].search(text, max(1, len(text) - 16)):
        return text[: found.start()], _number(found)
    return text, None


def stated_quantity(screen: Screen, indexes: list[int]) -> tuple[int, int] | None:
    """A counter, or a number with its mark, as the quantity and the index of its piece."""
    pieces, words = screen.pieces, screen.words
    for at in sorted(indexes, key=lambda at: not pieces[at].traits & Trait.COUNTER):
        key = pieces[at].key
        if pieces[at].amount or not _DIGIT.search(key):
            continue
        if found := words[_ALONE].match(key) or words[_LABELLED].search(key):
            return _number(found), at
        labelled = at - 1 in indexes and words[_LABEL].match(pieces[at - 1].key)
        suffixed = at + 1 in indexes and words[_SUFFIX].match(pieces[at + 1].key)
        if (found := words[_BARE].match(key)) and (labelled or suffixed or pieces[at].traits & Trait.COUNTER):
            return _number(found), at
    return None


def bare_quantity(screen: Screen, indexes: list[int], line: Element, title: int) -> tuple[int, int] | None:
    """A number by itself: in a stepper, or else the last that is too far from the title to be a size."""
    pieces, words = screen.pieces, screen.words
    # Within a line, "2 itens" is its quantity. Anywhere else it counts the whole bag.
    pattern = words[f"{_BARE}|{_SO_MANY_ITEMS}" if line.tag in ("li", "tr") else _BARE]
    likely = None
    for at in indexes:
        if pieces[at].amount or not (found := pattern.match(pieces[at].key)):
            continue
        quantity, before = _number(found), screen.key_of(at - 1, at)
        in_stepper = "+" in (before, screen.key_of(at + 1, at + 2))
        if in_stepper or hinted_within(pieces[at].element, line, "quantity"):
            return quantity, at
        apart = at < title or count(screen.amounts, *screen.spans[screen.around(title, at + 1)])
        if apart and quantity <= _LARGEST_UNMARKED and not words[VARIANT].fullmatch(before):
            likely = quantity, at
    return likely


def _number(found: re.Match[str]) -> int:
    return int(next(filter(None, found.groups())))
