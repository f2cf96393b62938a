"""Which words label a price: those on its line if a browser measured it, else by the markup."""

from functools import lru_cache
from typing import NamedTuple

from upay3food_domain.currencies import CODES
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.roles import SUMS, TOTALS, Meaning, Role, meaning_of, role_of
from upay3food_domain.reading.text.elements import between, count, shape
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import INLINE_TAGS, Trait

_MOST_PIECES_OF_A_LABEL = 10
_MOST_PIECES_OF_A_TABLE = 60
_REMARKS = (None, Role.INCLUDED)


class Label(NamedTuple):
    """The words that name a price. `element` is the smallest that holds both the label and its price."""

    pieces: tuple[int, ...]
    meaning: Meaning
    element: Element


@lru_cache(maxsize=8192)
def is_filler(words: Words, key: str) -> bool:
    """A help mark, a currency code, a percentage: it can stand between a label and its amount."""
    found = words[r"[\W\d_]*(?:(?:i|r\$|<connective>|(?P<code>[a-z]{3}))[\W\d_]*)?$"].match(key)
    return found is not None and (not found["code"] or found["code"].upper() in CODES)


@lru_cache(maxsize=8192)
def stands_for_amount(words: Words, key: str) -> bool:
    """What a row shows in place of a number: "A calcular", "Incluso", a dash."""
    if words[r"(?:r?\$ ?)?(?:[-–—−_… ]+|\.\.+)(?:,-+)?$|r?\$$|\W*<included|nothing>\W*$"].match(key):
        return True
    return role_of(words, key) is None and words[r"\W*(?:\w+ ){0,3}?<pending>"].match(key) is not None


def is_words(screen: Screen, at: int) -> bool:
    _, key, _, traits, amount = screen.pieces[at]
    around_an_aside = (key[:1] == "(" and ")" not in key) or (key[-1:] == ")" and "(" not in key)
    unread = amount or around_an_aside or traits & (Trait.STRUCK | Trait.COUNTER | Trait.DECOY)
    return not unread and not is_filler(screen.words, key)


def label_of(screen: Screen, prices: list[int], first: int, last: int) -> Label:
    """The label of the prices from `first` to `last`, which have no words between them."""
    label = _by_markup(screen, prices, first, last)
    return _by_line(screen, label, first) or label


def in_columns(screen: Screen, prices: list[int], at: int) -> Label | None:
    """Labels in one box and as many prices in the next, and nothing else in either."""
    for element, (start, end) in screen.outward(screen.pieces[at].element):
        if labels := [one for one in range(start, end)[:_MOST_PIECES_OF_A_TABLE] if is_words(screen, one)]:
            own = between(prices, start, end)
            if not (1 < len(own) == len(labels) and labels[-1] < own[0]):
                break
            label = _label(screen, [labels[own.index(at)]], element)
            return _by_line(screen, label, at) or label if label.meaning.role else None
    return None


def _by_markup(screen: Screen, prices: list[int], first: int, last: int) -> Label:
    """From the price outward, until the words before it name a role or another price comes into view."""
    found: Label | None = None
    reach = max(first - _MOST_PIECES_OF_A_LABEL, 0)
    previous = max(between(prices, reach, first), default=reach - 1)
    for element, (start, end) in screen.outward(screen.around(first, last + 1)):
        shared = count(prices, start, end) > count(prices, first, last + 1)
        # Words after the price are its label only if they name a role.
        will_do = found and (found.pieces[0] < first or found.meaning.role not in _REMARKS)
        if will_do and (shared or end - start > _MOST_PIECES_OF_A_LABEL):
            break
        if before := [at for at in range(max(start, previous + 1), first) if is_words(screen, at)]:
            if shared and _is_an_empty_row(screen, before[-1], first, element):
                break
            label = _label(screen, _own(screen, before, element, shared=shared), element)
            if found and found.pieces[0] < first and not _heads(screen, label, found):
                break
            if label.meaning.role not in _REMARKS or shared:
                return label
            found = label
        elif shared and previous >= start:
            break
        elif after := [at for at in range(last + 1, min(end, last + 4)) if is_words(screen, at)]:
            found = found or _label(screen, after[:1], element)
    return found or Label((), Meaning(None), screen.pieces[first].element)


def _heads(screen: Screen, outer: Label, inner: Label) -> bool:
    """Whether words around a row name it, as "Total" does before "incl. VAT €9", and are no row like it."""
    role = outer.meaning.role
    if role in _REMARKS or (role in SUMS and inner.meaning.role is not Role.INCLUDED):
        return False
    one, other = (screen.branch(label.pieces[0], outer.element) for label in (outer, inner))
    return shape(one) != shape(other) or len(_cells(one)) < 2


def _is_an_empty_row(screen: Screen, at: int, price: int, element: Element) -> bool:
    """A label beside an empty cell never takes the next row's amount."""
    row = screen.branch(at, element)
    cells = [] if row in (element, screen.branch(price, element)) else _cells(row)
    return len(cells) > 1 and not cells[-1].children and cells[-1].tag == cells[0].tag


def _cells(element: Element) -> list[Element]:
    return [child for child in element.children if isinstance(child, Element)]


def _own(screen: Screen, before: list[int], element: Element, *, shared: bool) -> list[int]:
    """Of the words before a price, its own row's: back to another row, or to what stands for an amount."""
    pieces, own = screen.pieces, before[-1:]
    for at in reversed(before[:-1]):
        branch = screen.branch(at, element)
        is_a_block = branch is not screen.branch(own[0], element) and branch.tag not in INLINE_TAGS
        remark = _label(screen, own, element).meaning.role is Role.INCLUDED
        heads = remark and role_of(screen.words, pieces[at].key) in SUMS
        if is_a_block and (shared or branch.tag == "dt") and not heads:
            break
        unpriced = (pieces[one].key for one in range(at, own[0]) if not pieces[one + 1].amount)
        if any(stands_for_amount(screen.words, key) for key in unpriced if key != "-"):
            break
        own.insert(0, at)
    return own


def _label(screen: Screen, own: list[int], element: Element) -> Label:
    """A sum's label starts at its word, and any other at the first word with a role: the rest is a note."""
    own = [at for at in own if at == own[0] or not _is_a_totals_count(screen, at)]
    words, keys = screen.words, [screen.pieces[at].key for at in own]
    roles = [role_of(words, key) for key in keys]
    sums = [place for place, role in enumerate(roles) if role in SUMS]
    place = sums[-1] if sums else next((place for place, role in enumerate(roles) if role not in _REMARKS), 0)
    alone, joined = meaning_of(words, keys[place]), meaning_of(words, " ".join(keys[place:]))
    if alone.role in SUMS:
        whole = meaning_of(words, " ".join(keys))
        meaning = whole if whole[:2] == (Role.SUBTOTAL, False) else joined if joined.role in SUMS else alone
        return Label(tuple(own[place:]), meaning._replace(loose=alone.loose), element)
    return Label(tuple(own[place:]), joined if alone.role in (None, Role.EXTRA) else alone, element)


def _is_a_totals_count(screen: Screen, at: int) -> bool:
    """A count such as "3 products" after "Total" leaves it a total. On its own line it may be in words."""
    _, key, _, traits, _ = screen.pieces[at]
    number = r"(?!<plain|total|subtotal|with|without>)\w+" if traits & Trait.NEW_LINE else r"\d+"
    counts = screen.words[rf"\W*{number} <goods>\W*$"].match(key)
    return bool(counts) and role_of(screen.words, screen.pieces[at - 1].key) in TOTALS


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
