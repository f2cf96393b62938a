"""What is for sale beside an order, and not in it: suggestions, and cards that can be added."""

from bisect import bisect

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.complements import Line
from upay3food_domain.reading.rows.items.quantities import any_quantity
from upay3food_domain.reading.text.elements import Span, ancestry, count, hinted_within, is_line_element
from upay3food_domain.reading.words import sites


def not_suggested(screen: Screen, taken: list[int], panel: Element, span: Span) -> list[int]:
    """The amounts that are neither in a box of suggestions nor under a heading such as "Peça também"."""
    amounts, is_a_heading, end = set(screen.amounts_in(*span)), screen.words["<suggestions>"].match, 0
    for at in range(*span) if amounts else ():
        if at >= end and is_a_heading(screen.pieces[at].key):
            end = min([_end_of_section(screen, at), *taken[bisect(taken, at) :][:1]])
            amounts.difference_update(screen.amounts_in(at, end))
    return [at for at in sorted(amounts) if not hinted_within(screen.pieces[at].element, panel, "suggestion")]


def _end_of_section(screen: Screen, heading: int) -> int:
    """A "Sugestão do chef" in a line with a quantity is a dish, and heads nothing."""
    for element, (start, end) in screen.outward(screen.pieces[heading].element):
        if count(screen.amounts, heading, end):
            return heading if is_line_element(element) and any_quantity(screen, range(start, end)) else end
    return heading


def is_on_offer(screen: Screen, line: Line) -> bool:
    """It links to a dish, or offers "Adicionar" or a plus with no number beside it."""
    keys = [piece.key for piece in screen.pieces[line.start : line.end]]
    links = (one.attrs.get("href", "") for one in ancestry(screen.pieces[line.prices[0]].element))
    adds = any(map(screen.words[r"\W*<add>\W*$"].match, keys))
    only_plus = "+" in keys and not any(map(str.isdigit, keys))
    return adds or only_plus or any(map(sites.dish_in, links))
