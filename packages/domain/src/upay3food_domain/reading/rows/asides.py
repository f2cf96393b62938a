"""Which amounts are prices, and which are former prices, instalments, rates or remarks."""

from bisect import bisect_left
from collections.abc import Callable

from upay3food_domain.currencies import is_in_use
from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.rows.roles import CHARGES, role_of
from upay3food_domain.reading.words.markup import Trait

_FROM = r"<from_price>\W*$"
_NO_ASIDE = rf"{_FROM}|<tax>\W*<included>\W*$"
_MULTIPLIER = r"^(?!.*<before_aside> \d).*\d ?[x×]$"


def mills_at(screen: Screen, at: int) -> int:
    """Zero for words."""
    amount = screen.pieces[at].amount
    return amount.mills if amount else 0


def said_before(screen: Screen, at: int, pattern: str) -> bool:
    """Whether the end of the words just before an amount has this, and they belong with it."""
    found = at > 0 and screen.words[pattern].search(screen.pieces[at - 1].key[-40:])
    return bool(found) and _are_close(screen, at - 1, at)


def said_after(screen: Screen, at: int, pattern: str) -> bool:
    found = at + 1 < len(screen.pieces) and screen.words[pattern].match(screen.pieces[at + 1].key)
    return bool(found) and _are_close(screen, at + 1, at)


def _are_close(screen: Screen, words: int, amount: int) -> bool:
    first = min(words, amount)
    start, end = screen.spans[screen.around(first, first + 2)]
    close = end - start <= 7 or screen.pieces[first + 1].traits & Trait.SAME_NODE
    return bool(close) and not screen.pieces[words].amount


def is_aside(screen: Screen, at: int, *, in_item: bool = False) -> bool:
    """As in "De R$ 29,90", "3x de R$ 33,30" or "R$ 59,90/kg". On an item, "2x R$ 9,90" is a price."""
    if _is_bracketed_remark(screen, at) or said_after(screen, at, "<after_aside>"):
        return True
    if len(screen.units) > 1 and (_is_a_conversion(screen, at) or is_for_information(screen, at)):
        return True
    if _is_the_tax_in_the_next(screen, at):
        return True
    amount = screen.pieces[at].amount
    if not said_before(screen, at, r"<before_aside>[ .:]*$") or (amount and amount.sign):
        return False
    return not said_before(screen, at, f"{_NO_ASIDE}|{_MULTIPLIER}" if in_item else _NO_ASIDE)


def is_a_minimum(screen: Screen, at: int) -> bool:
    """As in "a partir de R$ 5,00"."""
    return said_before(screen, at, _FROM)


def is_on_terms(screen: Screen, at: int) -> bool:
    return said_after(screen, at, r"\W*<after_terms>")


def likeliest(screen: Screen, prices: list[int]) -> list[int]:
    """Of a row's amounts, those that could be its price. More than one value leaves the row in doubt."""
    pieces = screen.pieces
    return preferred(
        prices,
        lambda at: (amount := pieces[at].amount) and (amount.unit or amount.free),
        lambda at: pieces[at].traits & Trait.CHOSEN,
        lambda at: not (pieces[at].traits & Trait.BUTTON or said_before(screen, at, r"\([^()]*$")),
        lambda at: not is_on_terms(screen, at),
    )


def preferred(indexes: list[int], *tests: Callable[[int], object]) -> list[int]:
    """Those that pass each test in turn. A test that none passes tells nothing."""
    for test in tests:
        if len(indexes) > 1:
            indexes = list(filter(test, indexes)) or indexes
    return indexes


def is_for_information(screen: Screen, at: int) -> bool:
    """In another currency than the price before it, and only bracketed or called approximate."""
    place = bisect_left(screen.amounts, at)
    earlier = screen.amounts[place - 1] if place else at
    own, first = screen.pieces[at].amount, screen.pieces[earlier].charged_amount
    if not (own and first and own.unit and first.unit) or own.unit == first.unit or at - earlier > 4:
        return False
    if not screen.signs.meanings(first.unit).isdisjoint(screen.signs.meanings(own.unit)):
        return False
    words, said = screen.words, screen.key_of(earlier + 1, at)
    rough = words["[≈~]|<estimated|for_information>"].search(said)
    asks = words["<final_total|added|payment|way_to_pay|order_verb>"].search(said)
    return said == "(" or bool(rough and not asks and role_of(words, said) not in CHARGES)


def _is_bracketed_remark(screen: Screen, at: int) -> bool:
    """As in "(you save €2.00)", or the net price in "€12.00 (€10.00 excl. tax)"."""
    if at == 0 or "(" not in (before := screen.pieces[at - 1].key):
        return False
    if said_after(screen, at, r"[^(]*\)") and said_before(screen, at, r"\([^()]*[^\W\d][^()]*$"):
        return True
    after = screen.key_of(at + 1, at + 2)
    with_words = at > 1 and before == "(" and after.endswith(")") and after != ")"
    return with_words and 0 < mills_at(screen, at) < mills_at(screen, at - 2)


def _is_the_tax_in_the_next(screen: Screen, at: int) -> bool:
    """As in "Total, of which tax: £5.00 £30.00". A former price is never so many times the current one."""
    if at + 1 == len(screen.pieces) or not (following := screen.pieces[at + 1].amount):
        return False
    is_small = 0 < mills_at(screen, at) * 4 < following.mills
    return is_small and screen.words[r"<included> <tax>\W*$"].search(screen.key_of(at - 2, at)) is not None


def _is_a_conversion(screen: Screen, at: int) -> bool:
    """Of two prices side by side in two currencies, the one that is shown for convenience."""
    own, signs = screen.pieces[at].amount, screen.signs
    for index in screen.amounts_in(at - 2, at + 3) if own and own.unit else ():
        other = screen.pieces[index].charged_amount
        if own and other and other.unit not in ("", own.unit):
            mine, theirs = signs.meanings(own.unit), signs.meanings(other.unit)
            if mine.isdisjoint(theirs) and len(screen.key_of(min(at, index) + 1, max(at, index))) < 3:
                replaced = bool(mine) and not any(map(is_in_use, mine)) and "EUR" in theirs
                return replaced or (
                    index < at and not theirs.isdisjoint(signs.local) and mine.isdisjoint(signs.local)
                )
    return False
