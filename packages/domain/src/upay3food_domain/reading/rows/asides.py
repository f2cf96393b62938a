"""Which amounts are prices, and which are former prices, instalments, rates or remarks."""

import re

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.roles import role_of
from upay3food_domain.reading.words.markup import Trait

_BEFORE_ASIDE = r"<before_aside>[ .:]*$"
_FROM = r"<from_price>\W*$"
_NO_ASIDE = rf"{_FROM}|<tax>\W*<included>\W*$"
_MULTIPLIER = re.compile(r"\d+ ?[x×]$")


def neighbours(screen: Screen, at: int) -> tuple[str, str]:
    """The words just before and just after an amount, where they share a small element with it."""
    pieces = screen.pieces
    before = after = ""
    if at and pieces[at - 1].amount is None and _are_close(screen, at - 1):
        before = pieces[at - 1].key
    if at + 1 < len(pieces) and pieces[at + 1].amount is None and _are_close(screen, at):
        after = pieces[at + 1].key
    return before, after


def _are_close(screen: Screen, first: int) -> bool:
    left, right = screen.pieces[first : first + 2]
    if right.traits & Trait.SAME_NODE or left.element is right.element:
        return True
    start, end = screen.spans[screen.around(first, first + 2)]
    return end - start <= 7


def is_aside(screen: Screen, at: int, *, in_item: bool = False) -> bool:
    """As in "De R$ 29,90", "3x de R$ 33,30" or "R$ 59,90/kg". On an item, "2x R$ 9,90" is a price."""
    words = screen.words
    before, after = neighbours(screen, at)
    if (after and words["<after_aside>"].match(after)) or _is_a_conversion(screen, at):
        return True
    tail = before[-40:]
    opened = tail.rpartition("(")[2] if "(" in tail else ""
    if ")" not in opened and any(map(str.isalpha, opened)) and after.partition("(")[0].count(")"):
        return True
    if words[r"<before_former>\W*$"].search(tail):
        return _is_former(screen, at)
    amount = screen.pieces[at].amount
    if not words[_BEFORE_ASIDE].search(tail) or words[_NO_ASIDE].search(tail) or (amount and amount.sign):
        return False
    return not (in_item and _MULTIPLIER.search(tail) and not words[r"<before_aside> \d"].search(tail))


def _is_former(screen: Screen, at: int) -> bool:
    """A lower price stands beside it, with no label of a summary's row between them."""
    own = screen.pieces[at].amount
    for index in screen.amounts_in(at - 3, at + 3):
        other, between = screen.pieces[index].amount, screen.key_of(min(at, index) + 1, max(at, index))
        if own and other and other.mills < own.mills and role_of(screen.words, between) is None:
            return True
    return False


def is_a_minimum(screen: Screen, at: int) -> bool:
    """As in "a partir de R$ 5,00"."""
    return screen.words[_FROM].search(neighbours(screen, at)[0][-40:]) is not None


def is_on_terms(screen: Screen, at: int) -> bool:
    return screen.words[r"\W*<after_terms>"].match(neighbours(screen, at)[1]) is not None


def likeliest(screen: Screen, prices: list[int]) -> list[int]:
    """Of a row's amounts, those that could be its price. More than one value leaves the row in doubt."""
    for is_lesser in (_is_bare, _is_not_the_choice, _is_remark, is_on_terms):
        if len(prices) > 1:
            prices = [at for at in prices if not is_lesser(screen, at)] or prices
    return prices


def _is_bare(screen: Screen, at: int) -> bool:
    amount = screen.pieces[at].amount
    return amount is not None and not amount.unit and not amount.free


def _is_not_the_choice(screen: Screen, at: int) -> bool:
    return not screen.pieces[at].traits & Trait.CHOSEN


def _is_remark(screen: Screen, at: int) -> bool:
    before = neighbours(screen, at)[0]
    return before.count("(") > before.count(")") or bool(screen.pieces[at].traits & Trait.BUTTON)


def _is_a_conversion(screen: Screen, at: int) -> bool:
    """A price in the money of the page's country, and right after it the same in another for convenience."""
    own, signs = screen.pieces[at].amount, screen.signs
    for index in screen.amounts_in(at - 2, at):
        first = screen.pieces[index].live_amount
        if own and first and own.unit and signs.meanings(first.unit).isdisjoint(signs.meanings(own.unit)):
            between = screen.key_of(index + 1, at)
            return len(between) < 3 and not signs.meanings(first.unit).isdisjoint(signs.local)
    return False
