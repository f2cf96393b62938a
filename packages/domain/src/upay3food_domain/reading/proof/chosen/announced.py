"""A sentence that says that a fee is added, or that the chosen way to pay costs less, and no row for it."""

import re
from collections.abc import Iterator

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.proof.chosen.counted import Counted
from upay3food_domain.reading.proof.chosen.options import Option
from upay3food_domain.reading.proof.chosen.prices import prices_in
from upay3food_domain.reading.proof.finality import Doubt
from upay3food_domain.reading.rows.roles import Role
from upay3food_domain.reading.rows.sentences import sentence_around
from upay3food_domain.reading.words.markup import Trait

_ELSEWHERE = Trait.OPTION | Trait.FOOTER | Trait.NAVIGATION | Trait.DECOY | Trait.CARD | Trait.ACTION
_WAYS = "<payment|way_to_pay|wallet>"
_NAME = re.compile(r"[^\W\d]{3,}")
_FULL_STOP = re.compile(r"\. (?![\d$€£])")  # Before a figure, it ends an abbreviation.
_FIGURE = re.compile(r"\d")
_LONGEST_NOTICE = 240


def announced_charges(counted: Counted, groups: list[list[Option]]) -> Iterator[Doubt]:
    screen = counted.screen
    words, pieces = screen.words, screen.pieces
    in_rows = {at for row in counted.rows for at in (*row.label, *row.prices)}
    in_lines = {at for item in counted.items for at in range(item.line.start, item.line.end)}
    beside_words = (at for at in screen.amounts if at and _is_in_a_sentence(screen, at))
    figures = {*screen.saying("%"), *beside_words} - in_rows - in_lines
    ways = [one for one in groups if any(words[_WAYS].search(_caption(screen, way)) for way in one[:12])]
    shown = (at for at in sorted(figures) if not pieces[at].traits & _ELSEWHERE)
    for span in dict.fromkeys(sentence_around(screen, at) for at in shown):
        said = screen.key_of(*span)
        with_figures = (
            one for one in _FULL_STOP.split(said) if len(one) < _LONGEST_NOTICE and _FIGURE.search(one)
        )
        reason = next(filter(None, (_charge_in(counted, one, ways) for one in with_figures)), None)
        found = prices_in(screen, span, taxes=reason == "tax_notice") if reason else []
        prices = [price for price in found if price.mills or price.rate]
        delivery = bool(prices and words["<delivery>"].search(said))
        if reason and prices and not counted.holds(prices, span, may_be_delivery=delivery):
            yield reason, list(range(*span))
    if not any(row.role in (Role.SERVICE, Role.EXTRA, None) and row.value > 0 for row in counted.rows):
        yield from _fees_with_no_figure(counted, ways)


def _fees_with_no_figure(counted: Counted, ways: list[list[Option]]) -> Iterator[Doubt]:
    """Such as "A card surcharge will be added". One for the delivery or the customs is judged elsewhere."""
    screen, words = counted.screen, counted.screen.words
    for at in screen.saying("<will_be_added>"):
        said, is_elsewhere = screen.pieces[at].key, screen.pieces[at].traits & _ELSEWHERE
        is_plain = len(said) < _LONGEST_NOTICE // 2 and not (is_elsewhere or _FIGURE.search(said))
        is_a_fee = words["<fee>"].search(said) and not words["<delivery|tax>"].search(said)
        if is_plain and is_a_fee and (reason := _charge_in(counted, said, ways)):
            yield reason, [at]


def _charge_in(counted: Counted, said: str, ways: list[list[Option]]) -> str | None:
    """The reason that a sentence gives, unless it is about another way to pay or some other event."""
    screen, words = counted.screen, counted.screen.words
    is_a_fee, is_added = words["<fee|service|extra>"].search(said), words["<added>"].search(said)
    lowers = ways and words["<discount|after_aside>"].search(said)
    if not (is_a_fee or is_added or lowers or words["<tax>"].search(said)):
        return None
    named, asserted = _names_the_chosen_way(screen, said, ways), words["<without>"].sub("", said)
    if named:  # "If you pay by card" is a condition that is met.
        asserted = words[r"^\W*<only_if>(?= (?:\w+ )?<order_verb>)"].sub("", asserted)
    if named is False or words["<only_if|included|mailing>"].search(asserted):
        return None
    if named and (is_a_fee or is_added or lowers):
        return "choice_not_counted" if lowers else "payment_fee"
    without = words["<without>"].search(said) if "%" in said else words["<without>"].match(said)
    is_left_out = without or said.startswith("+")
    if is_a_fee and (is_added or is_left_out):
        return "fee_notice"
    untaxed = not any(
        row.role is Role.TAX or row.meaning.covers is Role.TAX
        for row in (*counted.summary.rows, *counted.summary.below)
        if not row.in_prose
    )
    return "tax_notice" if (is_added or is_left_out) and untaxed and words["<tax>"].search(said) else None


def _is_in_a_sentence(screen: Screen, at: int) -> bool:
    around = screen.pieces[at - 1 : at + 2]
    return (
        any(piece.traits & Trait.SAME_NODE for piece in around[1:])
        or around[1].element.parent is around[0].element
    )


def _caption(screen: Screen, option: Option) -> str:
    start, end = option.span
    return screen.key_of(start, min(end, start + 3))


def _names_the_chosen_way(screen: Screen, said: str, ways: list[list[Option]]) -> bool | None:
    """False where it names only another way to pay, and None where it names none of those on offer."""
    used, named = _names(screen, said), None
    for group in ways:
        chosen, others = (
            {name for one in group if one.chosen is state for name in _names(screen, _caption(screen, one))}
            for state in (True, False)
        )
        if used & (others - chosen) and not used & (chosen - others):
            named = False
        elif used & chosen:
            return True
    return named


def _names(screen: Screen, said: str) -> set[str]:
    """The words that could tell one way to pay from another, cut so that a plural is the same word."""
    common, way = (
        screen.words["<plain|fee|with|order_verb|conjunction|discount>"],
        screen.words["<way_to_pay>"],
    )
    return {word[:4] for word in _NAME.findall(said) if way.fullmatch(word) or not common.fullmatch(word)}
