"""A summary's rows that show no amount: free, still to be worked out, or in words that we cannot read."""

from collections.abc import Iterator
from typing import NamedTuple

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.asides import is_a_minimum
from upay3food_domain.reading.rows.labels import is_words, stands_for_amount
from upay3food_domain.reading.rows.roles import FEES, Role, meaning_of, role_of
from upay3food_domain.reading.rows.rows import Row, Rows
from upay3food_domain.reading.rows.summaries import Summary
from upay3food_domain.reading.text.elements import count, shape
from upay3food_domain.reading.words.markup import Trait

_SETTLED = r"(?:\W*(?:(<free|included|nothing>)|<delivery|plain|fee>))+\W*$(?(1)|(?!))|0$"
_MOST_PIECES_OF_A_ROW = 10
_JUST_AFTER = 10


class Blank(NamedTuple):
    """A row with no amount.

    `state` is `free`, `pending`, `empty` for a label with nothing beside it, or `unread`.
    """

    role: Role | None
    state: str
    label: str
    pieces: tuple[int, ...]
    is_row: bool


def blanks_of(rows: Rows, summary: Summary) -> list[Blank]:
    screen = rows.screen
    priced = [*summary.above, *summary.rows, *summary.below]
    taken = {at for row in priced for at in (*row.label, *row.prices)}
    notices = (screen.spans[row.element] for row in priced if row.role is Role.NOTICE)
    taken.update(at for span in notices if count(rows.prices, *span) == 1 for at in range(*span))
    floor = screen.spans[summary.element][0]
    first = max(floor if summary.opening else 0, summary.start - _JUST_AFTER // 2)
    found = [blank for row in (*summary.above, *summary.rows) if (blank := _provisional(screen, row))]
    for at in range(first, min(summary.end + _JUST_AFTER, len(screen.pieces))):
        goes_on = screen.pieces[at].traits & Trait.SAME_NODE and at - 1 not in rows.prices
        if at in taken or goes_on or screen.pieces[at].traits & Trait.UNCHOSEN or not is_words(screen, at):
            continue
        if blank := _blank(rows, summary, at, [index for index in _beside(rows, at) if index not in taken]):
            found += [blank] if at >= floor - 2 or blank.state == "pending" else []
            taken.update(blank.pieces)
    return found


def _provisional(screen: Screen, row: Row) -> Blank | None:
    """A price that is only a minimum, or a zero that is said to be no price yet."""
    after = screen.pieces[row.end].key if row.end < screen.spans[row.element][1] else ""
    said = screen.key_of(row.start, row.end) + (f" {after}" if stands_for_amount(screen.words, after) else "")
    unsure = not row.value and screen.words[r"<pending>|<delivery> <without>(?!\W*<tax>)"].search(said)
    if row.role in FEES and (unsure or is_a_minimum(screen, row.prices[0])):
        return Blank(row.role, "pending", row.text, (*row.label, *row.prices), is_row=True)
    return None


def _beside(rows: Rows, at: int) -> Iterator[int]:
    """What stands with a label in a box that has no price; among plain siblings, the next text."""
    screen = rows.screen
    end = at + 1
    for element, (first, last) in screen.outward(screen.pieces[at].element):
        if count(rows.prices, first, last) or last - first > _MOST_PIECES_OF_A_ROW or first < at - 2:
            if end < last and not screen.pieces[end].amount:
                branch, key = screen.branch(end, element), screen.pieces[end].key
                alone = branch is element or screen.spans[branch][1] == end + 1
                is_a_value = stands_for_amount(screen.words, key) or screen.words[_SETTLED].match(key)
                end += bool(alone and is_a_value)
            break
        if (end := last) > at + 1:
            break
    return (index for index in range(at + 1, end) if not screen.pieces[index].traits & Trait.UNCHOSEN)


def _blank(rows: Rows, summary: Summary, at: int, beside: list[int]) -> Blank | None:
    screen, words = rows.screen, rows.screen.words
    (text, key, _, traits, _), values = screen.pieces[at], [screen.pieces[index].key for index in beside]
    meaning, inside, said = meaning_of(words, key), at < summary.end, " ".join([key, *values])
    role = meaning.role or (Role.DELIVERY if meaning.leaves_out is Role.DELIVERY else None)
    waits = words["<pending>"].search(said) or (role and (meaning.leaves_out is role or key[0] == "+"))
    dashed = any(stands_for_amount(words, one) and not words[_SETTLED].match(one) for one in values)
    is_a_sentence = words["<pending>"].search(key) or (meaning.loose and not dashed)
    is_row = not is_a_sentence and not traits & Trait.ACTION
    state = None
    if role is None and inside and at > summary.start and _is_built_as_a_row(rows, summary, at):
        state = "pending" if dashed else "unread"
    elif role in (Role.DISCOUNT, Role.FINAL_TOTAL):
        state = "pending" if is_row and waits and len(values) == 1 else None
    elif role in FEES and (waits or (dashed and role is not Role.EXTRA and (is_row or inside))):
        state = "pending"
    elif role in FEES and inside and not (role is Role.DELIVERY and words["<not_delivery>"].search(key)):
        undecided = words["<undecided>"].search(said)
        collected = role is Role.DELIVERY and words["<pickup>"].search(said) and not undecided
        if collected or any(map(words[_SETTLED].match, (key, *values))) or _is_free_below(summary, at):
            state = "free"
        elif role in (Role.DELIVERY, Role.TAX) and (is_row or undecided):
            state = "empty"
    return Blank(role, state, text[:120].rstrip(" :"), (at, *beside), is_row) if state else None


def _is_free_below(summary: Summary, at: int) -> bool:
    """Notes may part a label from its "Free", which is then the next row and has no label."""
    later = next((row for row in summary.rows if row.start > at and row.role is not Role.NOTICE), None)
    return later is not None and not (later.label or later.value)


def _is_built_as_a_row(rows: Rows, summary: Summary, at: int) -> bool:
    """A label and a value, in an element like the subtotal's, and no control."""
    screen = rows.screen
    model = summary.rows[0]
    holder = screen.around(model.start, at + 1)
    own, other = screen.branch(at, holder), screen.branch(model.prices[0], holder)
    if own is holder or shape(own) != shape(other) or screen.spans[own] != (at, at + 2):
        return False
    label, value = screen.pieces[at : at + 2]
    is_a_control = (label.traits | value.traits) & (Trait.ACTION | Trait.OPTION | Trait.COUNTER)
    is_a_value = is_words(screen, at + 1) or stands_for_amount(screen.words, value.key)
    return is_a_value and not (is_a_control or value.amount or role_of(screen.words, value.key))
