"""How many of an item: `2x`, `x2`, `2 un.`, "Qty: 2", a counter or a badge. Absent, it is one."""

import re

from upay3food_domain.reading.page import Element
from upay3food_domain.reading.pieces import Piece, hinted, hinted_within
from upay3food_domain.reading.screen import Screen, count
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of, whole

LINE_ACTION = whole("line_action")
VARIANT = re.compile(rf"{any_of('variant')}(?:\W*$| ?[:#.])")

_N = r"([1-9][0-9]{0,3})"
_UNITS = rf"(?i:{any_of('units')})\b\.?"
# "6x350ml" and "12 x 14" are sizes, and "2 X-Burger" is a title.
_BEFORE_TITLE = re.compile(
    rf"\(?0?{_N}(?:[xX×](?![0-9]|-\w)\)?| [x×](?= [^0-9]| [0-9]+ ?[a-zA-Z]{{1,2}}\b)"
    rf"| ?{_UNITS}(?= (?!de )))[ :-]*(?=\S)"
)
_AFTER_TITLE = re.compile(
    rf"(?: ?× ?|(?<![0-9]) \(?x ?| \(?x(?=[0-9])){_N}\)?$| \({_N} ?[x×]\)$| [-–] {_N} ?(?:[x×]|un\.)$"
)
_ALONE = re.compile(
    rf"[(\-•· ]*(?:0?{_N} ?(?:[x×@]|{any_of('units')}\.?)|[x×] ?0?{_N}"
    rf"|{any_of('quantity')}[ .:]*{_N}(?: ?{any_of('units')}\.?| ?[x×@])?)[)|•·= ]*$"
)
_LABELLED = re.compile(rf"(?<![a-z]){any_of('quantity')}[ .:]+{_N}(?![0-9]|[.,][0-9])")
_LEADS_DETAILS = re.compile(rf"{_LABELLED.pattern} ?[,|•·/]")
_SO_MANY_ITEMS = re.compile(rf"\(?{_N} {any_of('goods')}\W*$")
_LABEL = re.compile(rf"{any_of('quantity')}[ .:]*$|[x×]$")
_SUFFIX = re.compile(rf"(?:[x×]|{any_of('units')}\.?)$")
_BARE = re.compile(rf"(?:[-−–] ?)?0?{_N}(?: ?\+)?$")
_LARGEST_UNMARKED = 33  # Above this, a number with no mark is more likely a shoe size.


def states_quantity(piece: Piece) -> bool:
    if piece.amount is not None or not piece.text:
        return False
    if piece.traits & Trait.COUNTER or _ALONE.match(piece.key) or _LABELLED.search(piece.key):
        return True
    before = _BEFORE_TITLE.match(piece.text)
    return before is not None and not piece.key[before.end() :].startswith(("de", "sem juros"))


def is_quantity_mark(key: str) -> bool:
    """Whether a text is about the quantity first of all, and so no title."""
    return bool(_ALONE.match(key) or _LEADS_DETAILS.match(key) or _LABEL.match(key) or _SUFFIX.match(key))


def split_title(text: str) -> tuple[str, int | None]:
    """Only a mark at either end counts: in "Açaí + 2x Morango" the 2x is a topping."""
    if found := _BEFORE_TITLE.match(text):
        return text[found.end() :], int(found[1])
    if found := _AFTER_TITLE.search(text, max(1, len(text) - 16)):
        return text[: found.start()], int(found[1] or found[2] or found[3])
    return text, None


def _counted_in_words(screen: Screen, indexes: list[int]) -> tuple[int, int] | None:
    """Within a line, "2 itens" is its quantity. Anywhere else it counts the whole bag."""
    found = ((_SO_MANY_ITEMS.match(screen.pieces[at].key), at) for at in indexes)
    return next(((int(match[1]), at) for match, at in found if match), None)


def stated_quantity(screen: Screen, indexes: list[int]) -> tuple[int, int] | None:
    """A counter, or a number with its mark, as the quantity and the index of its piece."""
    pieces = screen.pieces
    for at in indexes:
        if pieces[at].traits & Trait.COUNTER and int(pieces[at].text):
            return int(pieces[at].text), at
    for place, at in enumerate(indexes):
        key = pieces[at].key
        if pieces[at].amount is not None:
            continue
        if found := _ALONE.match(key) or _LABELLED.search(key):
            return int(next(filter(None, found.groups()))), at
        if found := _BARE.match(key):
            before = pieces[indexes[place - 1]] if place else None
            after = pieces[indexes[place + 1]] if place + 1 < len(indexes) else None
            labelled = before and _LABEL.match(before.key) and not before.traits & Trait.ACTION
            if labelled or (after and _SUFFIX.match(after.key) and not after.traits & Trait.ACTION):
                return int(found[1]), at
    return None


def bare_quantity(
    screen: Screen, indexes: list[int], line: Element, title: int, prices: list[int]
) -> tuple[int, int] | None:
    """A number by itself: in a stepper, a badge or its column, or too far from the title to be a size."""
    pieces = screen.pieces
    likely: list[tuple[int, int]] = []
    for at in indexes:
        piece = pieces[at]
        found = _BARE.match(piece.key) if piece.amount is None and len(piece.text) < 9 else None
        if found is None:
            continue
        header = _header_over(screen, at, line)
        beside = [other.key for other in (*pieces[max(at - 1, 0) : at], *pieces[at + 1 : at + 2])]
        in_stepper = "+" in beside or _is_between_buttons(piece.element)
        if in_stepper or hinted_within(piece.element, line, "quantity") or _LABEL.match(header):
            return int(found[1]), at
        named = header or (pieces[at - 1].key if at else "")
        if hinted_within(piece.element, line, "variant") or VARIANT.fullmatch(named):
            continue
        shared = screen.spans[screen.around(min(at, title), max(at, title) + 1)]
        if at < title or count(screen.amounts, *shared):
            likely.append((int(found[1]), at))
    cents = [amount.cents for at in prices[:4] if (amount := pieces[at].amount)]
    proven = [entry for entry in likely if len(cents) > 1 and min(cents) * entry[0] == max(cents)]
    small = [entry for entry in likely if entry[0] <= _LARGEST_UNMARKED]
    listed = line.tag in ("li", "tr") or hinted(line, "product")
    return next(iter(proven or small), _counted_in_words(screen, indexes) if listed else None)


def _header_over(screen: Screen, at: int, line: Element) -> str:
    """The header of a table's column, where the header row has as many cells as the line."""
    if line.tag != "tr":
        return ""
    table = line.parent.parent if line.parent and line.parent.tag != "table" else line.parent
    if table is None or table not in screen.spans:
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
