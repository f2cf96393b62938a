"""Which of a row's amounts is the price, and which are former prices, instalments, rates or remarks."""

import re
from collections.abc import Iterable

from upay3food_domain.reading.pieces import Piece
from upay3food_domain.reading.screen import Screen
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of, phrase

BEFORE_ASIDE = re.compile(rf"(?<![a-z]){any_of('before_aside')}[ .:]*$")
_AFTER_ASIDE = phrase("after_aside")
_AFTER_TERMS = re.compile(rf"\W*{any_of('after_terms')}")
_FROM = re.compile(rf"{any_of('from_price')}\W*$")
_TAX_LABEL = re.compile(r"\w+ ?(?::|\.\.+)$")
_MULTIPLIER = re.compile(r"\d+ ?[x×]$")


def neighbours(screen: Screen, at: int) -> tuple[str, str]:
    """The words just before and just after an amount, where they share a small element with it."""
    pieces = screen.pieces
    before = after = ""
    if at and pieces[at - 1].amount is None and _are_close(screen, at - 1, at):
        before = pieces[at - 1].key
    following = at + 1
    while following < len(pieces) and not pieces[following].text and following < at + 9:
        following += 1
    if following < len(pieces) and pieces[following].amount is None and _are_close(screen, at, following):
        after = pieces[following].key
    return before, after


def _are_close(screen: Screen, first: int, last: int) -> bool:
    if screen.pieces[last].traits & Trait.SAME_NODE:
        return True
    start, end = screen.spans[screen.around(first, last + 1)]
    return end - start <= last - first + 6


def is_aside(screen: Screen, at: int, *, in_item: bool = False) -> bool:
    """As in "De R$ 29,90", "3x de R$ 33,30" or "R$ 59,90/kg". On an item, "2x R$ 9,90" is a price."""
    before, after = neighbours(screen, at)
    if _AFTER_ASIDE.match(after) and (after[0] == "/" or _follows_in_text(screen, at, after)):
        return True
    tail = before[-40:]
    if not BEFORE_ASIDE.search(tail) or _FROM.search(tail):
        return False
    return not (in_item and _MULTIPLIER.search(tail) and not re.search(r"(?:ou|or|ate|em) \d", tail))


def _follows_in_text(screen: Screen, at: int, after: str) -> bool:
    """After an amount, "Tax" may be the next row's label; it qualifies it only in running text."""
    if not after.startswith(("tax", "vat")):
        return True
    answered = _TAX_LABEL.match(after) and any(piece.amount for piece in screen.pieces[at + 2 : at + 3])
    return bool(screen.pieces[at + 1].traits & Trait.SAME_NODE) and not answered


def prices_among(screen: Screen, indexes: Iterable[int]) -> list[Piece]:
    """The amounts that could be a row's price. More than one value means that the row is ambiguous."""
    pieces = screen.pieces
    found = [at for at in indexes if pieces[at].live_amount and not is_aside(screen, at)]
    if len(found) > 1:
        for is_lesser in (_is_bare, _is_not_the_choice, _is_remark, is_on_terms):
            found = [at for at in found if not is_lesser(screen, at)] or found
    return [pieces[at] for at in found]


def _is_bare(screen: Screen, at: int) -> bool:
    amount = screen.pieces[at].amount
    return amount is not None and amount.currency is None and not amount.free


def _is_not_the_choice(screen: Screen, at: int) -> bool:
    return not screen.pieces[at].traits & Trait.CHOSEN


def _is_remark(screen: Screen, at: int) -> bool:
    before = neighbours(screen, at)[0]
    return before.count("(") > before.count(")") or bool(screen.pieces[at].traits & Trait.BUTTON)


def is_a_minimum(screen: Screen, at: int) -> bool:
    """As in "a partir de R$ 5,00"."""
    return _FROM.search(neighbours(screen, at)[0][-40:]) is not None


def is_on_terms(screen: Screen, at: int) -> bool:
    return _AFTER_TERMS.match(neighbours(screen, at)[1]) is not None
