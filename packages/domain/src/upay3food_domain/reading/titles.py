"""Telling an item's title from the captions, badges and buttons around it."""

import re
from functools import lru_cache

from upay3food_domain.reading.labels import is_filler
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.pieces import Piece, hinted, hinted_within
from upay3food_domain.reading.quantities import VARIANT, is_quantity_mark
from upay3food_domain.reading.screen import Screen
from upay3food_domain.reading.words.markup import Trait
from upay3food_domain.reading.words.phrases import any_of

_CAPTIONS = ("column", "unit_price", "each", "line_action", "badge", "add", "after_terms", "after_aside")
_CAPTION = re.compile(
    rf"\W*{any_of(*_CAPTIONS, 'before_aside', 'bag_heading', 'checkout_heading')}(?: ?\([^)]*\))?\W*$"
    rf"|(?:ou |or |em |ate )+\d+ ?x(?: de| sem juros)*$|\(?\d+ {any_of('goods')}\W*$|sem juros"
    rf"|\W*\d+ ?% ?(?:off)?\W*$"
)
_FORMATTING = frozenset({"b", "strong", "em", "i", "u", "mark", "font", "sup", "sub", "span", "abbr", "bdi"})
_NEVER_A_TITLE = Trait.DECOY | Trait.PRIVATE | Trait.COUNTER | Trait.STRUCK
_CODE = re.compile(r"#?(?=.*[0-9])[A-Z0-9][A-Z0-9_./-]{3,}")
_LONGEST_TITLE = 300


def is_caption(key: str) -> bool:
    """Words that a shop puts on any line: "Preço", "Remover", "2x"."""
    return is_quantity_mark(key) or _CAPTION.match(key) is not None


@lru_cache(maxsize=4096)
def _could_be_title(key: str) -> bool:
    return not (is_filler(key) or is_caption(key) or VARIANT.match(key))


def could_be_title(piece: Piece) -> bool:
    return piece.amount is None and not piece.traits & _NEVER_A_TITLE and _could_be_title(piece.key)


def title_among(screen: Screen, indexes: list[int], line: Element) -> int | None:
    """The first text that is marked as a name; else the first that is no badge, button or variant."""
    pieces = screen.pieces
    texts = [at for at in indexes if could_be_title(pieces[at])]
    plain = [at for at in texts[:8] if not _is_a_detail(screen, at)] or texts
    plain = [at for at in plain if not pieces[at].traits & Trait.BUTTON] or plain
    if not plain:
        return None
    if pieces[plain[0]].text[0].isdigit():
        return plain[0]
    named = (
        at
        for at in plain[:3]
        if pieces[at].traits & Trait.HEADING or hinted_within(pieces[at].element, line, "name")
    )
    return next(named, plain[0])


def _is_a_detail(screen: Screen, at: int) -> bool:
    """A badge, a stock code, or the value after "Cor:"."""
    piece, before = screen.pieces[at], screen.pieces[at - 1].key if at else ""
    return hinted(piece.element, "badge") or bool(_CODE.fullmatch(piece.text) or VARIANT.fullmatch(before))


def whole_title(screen: Screen, at: int, end: int) -> list[int]:
    """The title's pieces: `Açaí <b>500ml</b>` is one title, and what follows on a line of its own is not."""
    pieces = screen.pieces
    holder = pieces[at].element
    if holder.tag in _FORMATTING and holder.parent is not None and at + 1 < end:
        runs_on = pieces[at + 1].element is holder.parent or holder.parent.tag in ("a", "h2", "h3", "h4")
        holder = holder.parent if runs_on else holder
    indexes = [at]
    for index in range(at + 1, min(end, screen.spans[holder][1], at + 8)):
        piece = pieces[index]
        element = piece.element
        inline = element is holder or (
            element.tag in _FORMATTING and element.parent is holder and "class" not in element.attrs
        )
        if not inline or piece.traits & Trait.NEW_LINE or not (could_be_title(piece) or piece.text == "+"):
            break
        indexes.append(index)
    return indexes


def text_of(screen: Screen, indexes: list[int]) -> str:
    text = " ".join(screen.pieces[at].text for at in indexes)[:_LONGEST_TITLE]
    return re.sub(r" ?\.{4,}$", "", text).rstrip(" -–—:•·|(")
