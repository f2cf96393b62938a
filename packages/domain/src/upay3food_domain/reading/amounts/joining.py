"""Whether two neighbouring texts are parts of one amount: its sign, its symbol, its digits, its cents."""

import re

from upay3food_domain.reading.amounts.finding import MINUS, STRANGE_SIGN, written_in
from upay3food_domain.reading.amounts.numbers import RAISED
from upay3food_domain.reading.amounts.signs import Signs
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.text.elements import child_towards, hinted, reaching
from upay3food_domain.reading.text.visible import VisibleText
from upay3food_domain.reading.words.markup import Trait

_APART = Trait.STRUCK | Trait.BUTTON | Trait.COUNTER | Trait.RADIO
_COMPLETE = re.compile(rf"[.,{RAISED}][0-9]{{2}}$")
_OPENS_A_NUMBER = re.compile(rf"[{MINUS}]? ?[0-9][0-9.,]*+(?![x×%])")
_GOES_ON = re.compile(rf"[.,] ?(?:[0-9]|[{MINUS}]|$)")
_CENTS = re.compile(r"[0-9]{2}(?: ?[^\s0-9.,%x×]{1,3})?")
_WORDS = re.compile(r"[^\W\d]{4}")
_LONG_WORD = re.compile(r"[^\W\d]{5}")
_MOST_PARTS = 16


def joint(text: VisibleText, at: int, so_far: str, signs: Signs) -> str | None:
    """What goes between `so_far` and the run at `at`, which follows it. None keeps them apart."""
    left, right = text.runs[at - 1], text.runs[at]
    if _LONG_WORD.match(right.text) or (len(so_far) > 4 and so_far[-5:].isalpha()):
        return None
    if (left.traits ^ right.traits) & _APART or right.traits & (Trait.NEW_LINE | Trait.COUNTER | Trait.RADIO):
        return None
    if not so_far[-1:].isdigit():
        return "" if _leads_on(text, at, so_far, signs) and _side_by_side(text, at) else None
    complete = _COMPLETE.search(so_far[-3:])
    if right.text[0].isdigit():
        return None if complete else _between_digits(text, at)
    if _GOES_ON.match(right.text):
        return "" if not complete and _side_by_side(text, at) else None
    if _is_whole(so_far, signs):
        return None
    unit = signs.opening(right.text, sure=len(right.text) <= 3) or (
        right.text if _is_strange(right.text) else ""
    )
    if not unit or _OPENS_A_NUMBER.match(right.text[len(unit) :].lstrip()) or not _side_by_side(text, at):
        return None
    if right.text == unit and at + 1 < len(text.runs) and _OPENS_A_NUMBER.match(text.runs[at + 1].text):
        behind, ahead = (_size(text, _holder(text, index)) for index in (at, at + 1))
        if ahead < behind or (ahead == behind and not complete and unit[-1] in "$£"):
            return None
    return " "


def _leads_on(text: VisibleText, at: int, so_far: str, signs: Signs) -> bool:
    left, right = text.runs[at - 1].text, text.runs[at].text
    if len(so_far) == 1 and so_far in "+" + MINUS:
        return text.spans[_holder(text, at)][0] == at - 1
    if so_far[-1:] in (".", ",") and so_far[-2:-1].isdigit():
        return right[0].isdigit()
    if _OPENS_A_NUMBER.match(right):
        head = so_far.rstrip(" " + MINUS)
        return bool(signs.ending(head, sure=len(head) <= 3) or _is_strange(head)) and not _is_whole(
            head, signs
        )
    lettered = len(left) < 3 and left.isupper()
    return bool(lettered and (unit := signs.opening(right, sure=False)) and signs.meanings(left + unit))


def _is_whole(so_far: str, signs: Signs) -> bool:
    """It ends in an amount that already has its currency's sign."""
    tail = so_far[-24:]
    return any(written.unit and written.end == len(tail) for written in written_in(tail, signs))


def _is_strange(text: str) -> bool:
    return STRANGE_SIGN.fullmatch(text) is not None


def _between_digits(text: VisibleText, at: int) -> str | None:
    """Two more digits, raised or closing the price, are its cents."""
    right, holder = text.runs[at], _holder(text, at)
    start, end = text.spans[holder]
    parts = text.runs[start : min(end, start + _MOST_PARTS + 1)]
    alone = len(parts) <= _MOST_PARTS and holder.tag != "tr" and not any(_WORDS.search(p.text) for p in parts)
    raised = right.element.tag in ("sup", "small") or hinted(right.element, "cents")
    return RAISED if _CENTS.fullmatch(right.text) and (raised or alone) and _side_by_side(text, at) else None


def _holder(text: VisibleText, at: int) -> Element:
    return reaching(text.spans, text.runs[at - 1].element, at + 1)


def _size(text: VisibleText, element: Element) -> int:
    start, end = text.spans[element]
    return end - start


def _side_by_side(text: VisibleText, at: int) -> bool:
    """The first run is not the end of something else, such as a row before the start of the next."""
    holder = _holder(text, at)
    branch = child_towards(text.runs[at - 1].element, holder)
    start = at - 1 if branch is holder else text.spans[branch][0]
    return at - start <= _MOST_PARTS and not any(_WORDS.search(run.text) for run in text.runs[start : at - 1])
