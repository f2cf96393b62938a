"""Which words label a price: those on its line if a browser measured it, else by the markup."""

from collections.abc import Sequence
from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.fillers import is_filler, stands_for_amount
from upay3food_domain.reading.rows.roles import SUMS, Meaning, Role, meaning_of, role_of
from upay3food_domain.reading.text.elements import between, count, shape
from upay3food_domain.reading.words.markup import INLINE_TAGS, Trait

_MOST_PIECES_OF_A_LABEL = 10
_MOST_PIECES_OF_A_TABLE = 60
_REMARKS = (None, Role.INCLUDED)


class Label(NamedTuple):
    """`element` is the smallest that holds both the label and its price."""

    pieces: tuple[int, ...]
    meaning: Meaning
    element: Element


def is_words(screen: Screen, at: int) -> bool:
    _, key, _, traits, amount = screen.pieces[at]
    around_an_aside = (key[:1] == "(" and ")" not in key) or (key[-1:] == ")" and "(" not in key)
    unread = amount or around_an_aside or traits & (Trait.STRUCK | Trait.COUNTER | Trait.DECOY)
    return not unread and not is_filler(screen.words, key)


def label_of(screen: Screen, prices: Sequence[int], first: int, last: int) -> Label:
    """The label of the prices from `first` to `last`, which have no words between them."""
    label = _by_markup(screen, prices, first, last)
    return _by_line(screen, label, first) or label


def in_columns(screen: Screen, prices: Sequence[int], at: int) -> Label | None:
    """Labels in one box and as many prices in the next, and nothing else in either."""
    for element, (start, end) in screen.outward(screen.pieces[at].element):
        if end - start > _MOST_PIECES_OF_A_LABEL * 2:
            break
        labels = [index for index in range(start, end) if is_words(screen, index)]
        if labels:
            own = between(prices, start, end)
            paired = 1 < len(own) == len(labels) and labels[-1] < own[0]
            if paired and all(role_of(screen.words, screen.pieces[index].key) for index in labels):
                label = _label(screen, [labels[own.index(at)]], element)
                return _by_line(screen, label, at) or label
            break
    return None


def _by_markup(screen: Screen, prices: Sequence[int], first: int, last: int) -> Label:
    """From the price outward, until the words before it name a role or another price comes into view."""
    found: Label | None = None
    reach = max(first - _MOST_PIECES_OF_A_LABEL, 0)
    previous = max(between(prices, reach, first), default=reach - 1)
    for element, (start, end) in screen.outward(screen.around(first, last + 1)):
        shared = count(prices, start, end) > count(prices, first, last + 1)
        # Words after the price are its label only if they name a role.
        will_do = found and (found.pieces[0] < first or found.meaning.role not in _REMARKS)
        if found and will_do and (shared or end - start > _MOST_PIECES_OF_A_LABEL):
            return found
        if before := [at for at in range(max(start, previous + 1), first) if is_words(screen, at)]:
            label = _label(screen, _own(screen, before, element, first, shared=shared), element)
            if found and found.pieces[0] < first and not _heads(screen, label, found):
                return found
            if label.meaning.role not in _REMARKS or shared or not label.pieces:
                return label
            found = label
        elif shared and (previous >= start or found):
            break
        elif after := [at for at in range(last + 1, min(end, last + 4)) if is_words(screen, at)]:
            found = found or _label(screen, after[:1], element)
    return found or Label((), Meaning(None), screen.pieces[first].element)


def _heads(screen: Screen, outer: Label, inner: Label) -> bool:
    """Whether words around a row name it, as "Total" does before "incl. VAT €9"."""
    if not outer.pieces or outer.meaning.role in _REMARKS:
        return False
    if outer.meaning.role in SUMS and inner.meaning.role is not Role.INCLUDED:
        return False
    one, other = (screen.branch(label.pieces[0], outer.element) for label in (outer, inner))
    return shape(one) != shape(other) or len(_cells(one)) < 2


def _cells(element: Element) -> list[Element]:
    return [child for child in element.children if isinstance(child, Element)]


def _own(screen: Screen, before: list[int], element: Element, price: int, *, shared: bool) -> list[int]:
    """Of the words before a price, those of its own row."""
    own: list[int] = []
    for at in reversed(before):
        branch = screen.branch(at, element)
        cells = _cells(branch) if shared and branch not in (element, screen.branch(price, element)) else []
        is_an_empty_row = len(cells) > 1 and not cells[-1].children and cells[-1].tag == cells[0].tag
        if is_an_empty_row or (own and _is_another_rows(screen, at, own, element, shared=shared)):
            break
        own.insert(0, at)
    return own


def _is_another_rows(screen: Screen, at: int, own: list[int], element: Element, *, shared: bool) -> bool:
    pieces, words = screen.pieces, screen.words
    if any(stands_for_amount(words, piece.key) for piece in pieces[at : own[0]] if piece.key != "-"):
        return True
    if role_of(words, pieces[at].key) in SUMS and _label(screen, own, element).meaning.role is Role.INCLUDED:
        return False
    branch, later = screen.branch(at, element), screen.branch(own[0], element)
    inline = branch is later or all(one is element or one.tag in INLINE_TAGS for one in (branch, later))
    broken = any(piece.traits & Trait.NEW_LINE for piece in pieces[at + 1 : own[0] + 1])
    return (shared or branch.tag == later.tag == "dt") and (broken or not inline)


def _label(screen: Screen, own: list[int], element: Element) -> Label:
    """A sum's label starts at its word, and any other at the first word with a role: the rest is a note."""
    words, keys = screen.words, [screen.pieces[at].key for at in own]
    roles = [role_of(words, key) for key in keys]
    sums = [place for place, role in enumerate(roles) if role in SUMS and not keys[place].startswith("(")]
    charges = [place for place, role in enumerate(roles) if role not in (*_REMARKS, *SUMS)]
    if sums and charges and sums[-1] < charges[0] and screen.pieces[own[sums[-1]]].traits & Trait.HEADING:
        sums = []
    place = sums[-1] if sums else charges[0] if charges else 0
    joined = meaning_of(words, " ".join(keys[place:]))
    if not own or roles[place] is None:
        return Label(tuple(own), joined, element)
    alone = meaning_of(words, keys[place])
    if alone.role in SUMS:
        both = meaning_of(words, " ".join(keys)) if len(keys) == 2 else alone
        noted = joined.role in SUMS and (joined.role is not Role.OTHER_TOTAL or len(keys[-1]) < 24)
        meaning = both if both.role is Role.SUBTOTAL and not both.loose else joined if noted else alone
        return Label(tuple(own[place:]), meaning._replace(loose=alone.loose), element)
    vague = alone.role is Role.EXTRA and joined.role in (Role.DELIVERY, Role.SERVICE)
    return Label(tuple(own[place:]), joined if vague or joined.role is Role.INCLUDED else alone, element)


def _by_line(screen: Screen, label: Label, price: int) -> Label | None:
    """Where styles have moved cells about, the label with a role that is on the price's own line."""
    box = screen.pieces[price].element.box

    def beside(at: int) -> bool:
        other = screen.pieces[at].element.box
        return bool(box and other and min(box[3], other[3]) - max(box[1], other[1]) > (box[3] - box[1]) / 2)

    if box is None or any(map(beside, label.pieces)):
        return None
    for element, (start, end) in screen.outward(screen.pieces[price].element):
        if end - start > _MOST_PIECES_OF_A_TABLE:
            break
        if line := [at for at in range(start, end) if beside(at) and is_words(screen, at)]:
            found = _label(screen, line, element)
            return found if found.meaning.role not in _REMARKS else None
    return None
