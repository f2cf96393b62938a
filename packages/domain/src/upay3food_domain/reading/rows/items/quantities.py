"""How many of an item: `2x`, `x2`, `2 un.`, "Qty: 2", a counter or a badge. Absent, it is one."""

import re
from functools import lru_cache

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import count, hinted, hinted_within
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import Trait

LINE_ACTION = r"[\W_]*<line_action>[\W_]*$"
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
_BARE = re.compile(rf"(?:[-−–] ?)?0?{_N}(?: ?\+)?$")
_DIGIT = re.compile("[1-9]")
_LARGEST_UNMARKED = 33  # Above this, a number with no mark is more likely a shoe size.


def states_quantity(screen: Screen, at: int) -> bool:
    text, key, _, traits, amount = screen.pieces[at]
    return not amount and (bool(traits & Trait.COUNTER) or _says_how_many(screen.words, text[:80], key))


@lru_cache(maxsize=8192)
def _says_how_many(words: Words, text: str, key: str) -> bool:
    if not _DIGIT.search(key):
        return False
    if words[_ALONE].match(key) or words[_LABELLED].search(key):
        return True
    before = words[_BEFORE_TITLE].match(text)
    return before is not None and not words["<connective|notice>"].match(key[before.end() :])


def is_counted(screen: Screen, indexes: list[int], *, listed: bool = False) -> bool:
    """In what is `listed` as an item, a number by itself is enough."""
    if any(states_quantity(screen, at) for at in indexes) or stated_quantity(screen, indexes):
        return True
    texts = (screen.pieces[at].text for at in indexes if not screen.pieces[at].amount)
    return any((listed and _BARE.match(text)) or split_title(screen.words, text)[1] for text in texts)


def is_quantity_mark(words: Words, key: str) -> bool:
    """Whether a text is about the quantity first of all, and so no title."""
    return words[f"{_ALONE}|{_LABELLED} ?[,|•·/]|{_LABEL}|{_SUFFIX}"].match(key) is not None


def split_title(words: Words, text: str) -> tuple[str, int | None]:
    """Only a mark at either end counts: in "Açaí + 2x Morango" the 2x is a topping."""
    if found := words[_BEFORE_TITLE].match(text):
        return text[found.end() :], int(found[1])
    if found := words[_AFTER_TITLE].search(text, max(1, len(text) - 16)):
        return text[: found.start()], int(next(filter(None, found.groups())))
    return text, None


def stated_quantity(screen: Screen, indexes: list[int]) -> tuple[int, int] | None:
    """A counter, or a number with its mark, as the quantity and the index of its piece."""
    pieces, words = screen.pieces, screen.words
    for at in indexes:
        if pieces[at].traits & Trait.COUNTER and int(pieces[at].text):
            return int(pieces[at].text), at
    for place, at in enumerate(indexes):
        key = pieces[at].key
        if pieces[at].amount is not None or not _DIGIT.search(key):
            continue
        if found := words[_ALONE].match(key) or words[_LABELLED].search(key):
            return int(next(filter(None, found.groups()))), at
        if found := _BARE.match(key):
            beside = ((_LABEL, indexes[max(place - 1, 0) : place]), (_SUFFIX, indexes[place + 1 : place + 2]))
            marks = ((pattern, pieces[index]) for pattern, near in beside for index in near)
            if any(
                words[pattern].match(mark.key) and not mark.traits & Trait.ACTION for pattern, mark in marks
            ):
                return int(found[1]), at
    return None


def bare_quantity(
    screen: Screen, indexes: list[int], line: Element, title: int, prices: list[int]
) -> tuple[int, int] | None:
    """A number by itself: in a stepper, a badge or its column, or too far from the title to be a size."""
    pieces, words = screen.pieces, screen.words
    likely: list[tuple[int, int]] = []
    for at in indexes:
        piece = pieces[at]
        found = _BARE.match(piece.key) if piece.amount is None and len(piece.text) < 9 else None
        if found is None:
            continue
        header = _header_over(screen, at, line)
        beside = [other.key for other in (*pieces[max(at - 1, 0) : at], *pieces[at + 1 : at + 2])]
        in_stepper = "+" in beside or _is_between_buttons(piece.element)
        if in_stepper or hinted_within(piece.element, line, "quantity") or words[_LABEL].match(header):
            return int(found[1]), at
        named = header or (pieces[at - 1].key if at else "")
        if hinted_within(piece.element, line, "variant") or words[VARIANT].fullmatch(named):
            continue
        shared = screen.spans[screen.around(min(at, title), max(at, title) + 1)]
        if at < title or count(screen.amounts, *shared):
            likely.append((int(found[1]), at))
    values = [amount.mills for at in prices[:4] if (amount := pieces[at].amount)]
    proven = [entry for entry in likely if len(values) > 1 and min(values) * entry[0] == max(values)]
    small = [entry for entry in likely if entry[0] <= _LARGEST_UNMARKED]
    # Within a line, "2 itens" is its quantity. Anywhere else it counts the whole bag.
    listed = indexes if line.tag in ("li", "tr") or hinted(line, "product") else []
    in_words = [(int(said[1]), at) for at in listed if (said := words[_SO_MANY_ITEMS].match(pieces[at].key))]
    return next(iter(proven or small or in_words), None)


def _header_over(screen: Screen, at: int, line: Element) -> str:
    """The header of a table's column, where the header row has as many cells as the line."""
    table = line.parent.parent if line.parent and line.parent.tag != "table" else line.parent
    if line.tag != "tr" or table is None or table not in screen.spans:
        return ""
    first: Element | None = screen.pieces[screen.spans[table][0]].element
    while first is not None and first.tag not in ("tr", "table"):
        first = first.parent
    if first is None or first is line or count(screen.amounts, *screen.spans[first]):
        return ""
    cells, headers = ([cell for cell in row.children if isinstance(cell, Element)] for row in (line, first))
    own = screen.branch(at, line)
    span = (
        screen.spans.get(headers[cells.index(own)]) if len(cells) == len(headers) and own in cells else None
    )
    return screen.pieces[span[0]].key if span else ""


def _is_between_buttons(element: Element) -> bool:
    around = [element, element.parent] if element.parent else [element]
    return any(
        len(box.children) < 8 and sum(isinstance(c, Element) and c.tag == "button" for c in box.children) == 2
        for box in around
    )
