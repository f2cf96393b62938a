"""Neighbouring texts that are parts of one amount: its sign, its symbol, its digits, its cents."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from upay3food_domain.reading.amounts.finding import MINUS, STRANGE_SIGN, USUAL, Written, written_in
from upay3food_domain.reading.amounts.numbers import RAISED
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.amounts.signs import SYMBOLS, Signs
from upay3food_domain.reading.text.elements import Span, hinted
from upay3food_domain.reading.words.markup import Trait

_APART = Trait.STRUCK | Trait.BUTTON | Trait.COUNTER | Trait.RADIO | Trait.CHOSEN
_OPENS = Trait.NEW_LINE | Trait.COUNTER | Trait.RADIO
_COMPLETE = re.compile(rf"[.,{RAISED}][0-9]{{2}}$")
_OPENS_A_NUMBER = re.compile(rf"[{MINUS}]? ?[0-9][0-9.,]*+(?![x×%])")
_GOES_ON = re.compile(rf"[.,] ?(?:[0-9]|[{MINUS}]|$)")
_CENTS = re.compile(r"[0-9]{2}(?: ?[^\s0-9.,%x×]{1,3})?")
_WORDS = re.compile(r"[^\W\d]{4}")
_MOST_RUNS = 24
_MOST_PARTS = 16


class Cluster(NamedTuple):
    """Runs that were joined: the first one's index, their text, where each starts in it, and its amounts."""

    first: int
    text: str
    starts: list[int]
    found: tuple[Written, ...]


def clusters_of(runs: Screen) -> Iterator[Cluster]:
    texts, done = runs.text.texts, 0
    for seed in compress(count(), map(_may_hold_money(runs.signs).match, texts)):
        if seed < done:
            continue
        first = seed
        while first > max(done, seed - 3) and _joint(runs, first, texts[first - 1]) is not None:
            first -= 1
        joined, starts, done = texts[first], [0], first + 1
        while done < len(texts) and len(starts) < _MOST_RUNS and not USUAL.fullmatch(joined):
            if (between := _joint(runs, done, joined)) is None:
                break
            starts.append(len(joined) + len(between))
            joined, done = joined + between + texts[done], done + 1
        if not runs.text.traits[first] & Trait.COUNTER and (found := written_in(joined, runs.signs)):
            yield Cluster(first, joined, starts, found)


@lru_cache(maxsize=128)
def _may_hold_money(signs: Signs) -> re.Pattern[str]:
    """A symbol; or a digit, with a local sign first, with few other characters, or with cents or a sign."""
    local = "|".join(sorted(map(re.escape, signs.local)))
    return re.compile(
        rf"(?=[^0-9{SYMBOLS}]*+.)(?:[^{SYMBOLS}]*+.|{local}"
        r"|\W{0,3}+(?:[^\W\d]{1,4}+ ?)?[0-9][0-9 .,]*+\D{0,4}$"
        rf"|(?:[^0-9]*+[0-9]++)+?(?:[.,][0-9-][0-9]?(?![0-9])| ?(?:{local})))"
    )


def _joint(runs: Screen, at: int, so_far: str) -> str | None:
    """What goes between `so_far` and the run at `at`, which follows it. None keeps them apart."""
    right, traits = runs.text.texts[at], runs.text.traits
    if (len(right) > 4 and right[:5].isalpha()) or (len(so_far) > 4 and so_far[-5:].isalpha()):
        return None
    if (traits[at - 1] ^ traits[at]) & _APART or traits[at] & _OPENS:
        return None
    if not so_far[-1:].isdigit():
        between = "" if _leads_on(runs, at, so_far) else None
    elif right[0].isdigit():
        between = RAISED if not _COMPLETE.search(so_far[-3:]) and _is_cents(runs, at) else None
    elif _GOES_ON.match(right):
        between = None if _COMPLETE.search(so_far[-3:]) else ""
    else:
        between = " " if not _is_whole(so_far, runs.signs) and _is_its_sign(runs, at, so_far) else None
    return between if between is not None and _side_by_side(runs, at) else None


def _leads_on(runs: Screen, at: int, so_far: str) -> bool:
    (left, right), signs = runs.text.texts[at - 1 : at + 1], runs.signs
    if len(so_far) == 1 and so_far in "+" + MINUS:
        return _shared(runs, at)[0] == at - 1
    if so_far[-1:] in (".", ",") and so_far[-2:-1].isdigit():
        return right[0].isdigit() and not _COMPLETE.search(so_far[-4:-1])  # Else it ends a sentence.
    if _OPENS_A_NUMBER.match(right):
        head = so_far.rstrip(" " + MINUS)
        is_a_sign = signs.ending(head, sure=len(head) <= 3) or STRANGE_SIGN.fullmatch(head)
        return bool(is_a_sign) and not _is_whole(head, signs)
    lettered = len(left) < 3 and left.isupper()
    return bool(lettered and (unit := signs.opening(right, sure=False)) and signs.meanings(left + unit))


def _is_its_sign(runs: Screen, at: int, number: str) -> bool:
    """A sign between two numbers goes with the nearer in the markup."""
    right, following = runs.text.texts[at], "".join(runs.text.texts[at + 1 : at + 2])
    unit = runs.signs.opening(right, sure=len(right) <= 3) or (right if STRANGE_SIGN.fullmatch(right) else "")
    if not unit or _OPENS_A_NUMBER.match(right[len(unit) :].lstrip()):
        return False
    if right != unit or not _OPENS_A_NUMBER.match(following):
        return True
    behind, ahead = (len(range(*_shared(runs, index))) for index in (at, at + 1))
    return ahead > behind or (ahead == behind and bool(_COMPLETE.search(number) or unit[-1] not in "$£"))


def _is_whole(so_far: str, signs: Signs) -> bool:
    """It ends in an amount that already has its currency's sign."""
    tail = so_far[-24:]
    return any(written.unit and written.end == len(tail) for written in written_in(tail, signs))


def _is_cents(runs: Screen, at: int) -> bool:
    """Two more digits, raised or closing the price."""
    right, holder = runs.pieces[at], runs.around(at - 1, at + 1)
    start, end = runs.spans[holder]
    alone = end - start <= _MOST_PARTS and holder.tag != "tr" and not _has_words(runs, start, end)
    raised = right.element.tag in ("sup", "small") or hinted(right.element, "cents")
    return bool(_CENTS.fullmatch(right.text)) and (raised or alone)


def _side_by_side(runs: Screen, at: int) -> bool:
    """The first run is not the end of something else, such as a row before the start of the next."""
    holder = runs.around(at - 1, at + 1)
    branch = runs.branch(at - 1, holder)
    start = at - 1 if branch is holder else runs.spans[branch][0]
    return at - start <= _MOST_PARTS and not _has_words(runs, start, at - 1)


def _shared(runs: Screen, at: int) -> Span:
    return runs.spans[runs.around(at - 1, at + 1)]


def _has_words(runs: Screen, start: int, end: int) -> bool:
    return any(map(_WORDS.search, runs.text.texts[start:end]))
