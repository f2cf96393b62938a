"""Marks the amounts that are not charged: former prices, and those of options that are not chosen."""

from bisect import bisect_left
from dataclasses import replace

from upay3food_domain.reading.amounts.screen import Piece, Screen
from upay3food_domain.reading.text.elements import Span, count
from upay3food_domain.reading.words.markup import Trait

_MOST_PIECES_OF_AN_OPTION = 12
_MOST_PIECES_OF_A_PANEL = 80


def mark_uncharged(screen: Screen) -> Screen:
    pieces = list(screen.pieces)
    for at in screen.amounts:
        if pieces[at].traits & Trait.FORMER:
            near = (pieces[index] for index in screen.amounts_in(at - 1, at + 5))
            if any(piece.charged_amount and not piece.traits & Trait.FORMER for piece in near):
                pieces[at] = pieces[at]._replace(traits=pieces[at].traits | Trait.STRUCK)
    radios = [at for at, piece in enumerate(pieces) if not piece.text]
    options = [(at, _option_among_others(screen, radios, at) or _option(screen, radios, at)) for at in radios]
    for at, (start, end) in options:
        state = screen.pieces[at].traits & Trait.OPTION
        pieces[start:end] = [Piece(a, b, c, traits | state, e) for a, b, c, traits, e in pieces[start:end]]
    return replace(screen, pieces=pieces, options=options)


def _option_among_others(screen: Screen, radios: list[int], at: int) -> Span | None:
    """In a list of a group's radios, all of a radio's own entry is its option, and so is a panel under it."""
    radio = screen.pieces[at].element
    if radio.attrs.get("type") == "checkbox":
        return None
    outer = next((box for box, span in screen.outward(radio) if count(radios, *span) > 1), None)
    if outer is None or (entry := screen.branch(at, outer)) is radio:
        return None
    (start, end), (first, last) = screen.spans[entry], screen.spans[outer]
    place = bisect_left(radios, at)
    kin = [
        other
        for other in radios[max(place - 1, 0) : place + 2]
        if other != at
        and first <= other < last
        and screen.pieces[other].element.attrs.get("name") == radio.attrs.get("name")
        and screen.branch(other, outer).tag == entry.tag
    ]
    if not kin or end - start == 1:
        return None
    if kin[-1] > at:
        end = screen.spans[screen.branch(kin[-1], outer)][0]
    too_much = end - start > _MOST_PIECES_OF_A_PANEL or screen.words["<subtotal>"].search(
        screen.key_of(start, end)
    )
    return None if too_much else (start, end)


def _option(screen: Screen, radios: list[int], at: int) -> Span:
    """A radio's caption and price: the rest of its own box, or what stands beside it."""
    start, end = at, at + 1
    for _, (first, last) in screen.outward(screen.pieces[at].element):
        if count(radios, first, last) > 1 or last - first > _MOST_PIECES_OF_AN_OPTION:
            return _beside(screen, radios, at, (first, last)) if end - start == 1 else (start, end)
        if end - start > 1 and any(_is_a_sum(screen, index) for index in range(first, last)):
            break
        start, end = first, last
        if count(screen.amounts, start, end):
            break
    return start, next((index for index in range(at + 2, end) if _is_a_sum(screen, index)), end)


def _beside(screen: Screen, radios: list[int], at: int, box: Span) -> Span:
    place = bisect_left(radios, at)
    if screen.pieces[box[1] - 1].traits & Trait.RADIO:  # Each radio follows its caption.
        return max(box[0], radios[place - 1] + 1 if place else 0, at - _MOST_PIECES_OF_AN_OPTION), at + 1
    end = min(box[1], at + _MOST_PIECES_OF_AN_OPTION, *radios[place + 1 : place + 2])
    prices = [index for index in screen.amounts_in(at, end) if screen.pieces[index].charged_amount]
    end = prices[0] + 1 if prices else min(end, at + 2)
    return at, next((index for index in range(at, end) if _is_a_sum(screen, index)), end)


def _is_a_sum(screen: Screen, at: int) -> bool:
    return screen.words[r"\W*(?:\w+ )?<subtotal|total|final_total>"].match(screen.pieces[at].key) is not None
