"""Telling an item's title from the captions, brands, badges and buttons around it."""

import re
from functools import lru_cache

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.fillers import is_filler
from upay3food_domain.reading.rows.items.quantities import VARIANT, is_quantity_mark
from upay3food_domain.reading.rows.roles import CHARGES, SUMS, Role, meaning_of
from upay3food_domain.reading.text.elements import hinted, hinted_within
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import INLINE_TAGS, Trait

_CAPTION = (
    r"\W*<column|unit_price|each|line_action|badge|add|after_terms|after_aside|before_aside|before_former|bag_heading"
    r"|checkout_heading>(?: ?\([^)]*\))?\W*$"
    r"|(?:\w+ ){1,2}\d+ ?<instalments>$|\(?\d+ <goods>\W*$|\W*\d+ ?% ?<after_aside>?\W*$"
)
_NEVER_A_TITLE = Trait.DECOY | Trait.PRIVATE | Trait.COUNTER | Trait.STRUCK
_CODE = re.compile(r"#?(?=.*[0-9])[A-Z0-9][A-Z0-9_./-]{3,}")
_LONGEST_TITLE = 300


def is_caption(words: Words, key: str) -> bool:
    """Words that a shop puts on any line: "Preço", "Remover", "2x"."""
    return is_quantity_mark(words, key) or words[_CAPTION].match(key) is not None


@lru_cache(maxsize=8192)
def _could_be_title(words: Words, key: str) -> bool:
    return not (is_filler(words, key) or is_caption(words, key) or words[VARIANT].match(key))


def could_be_title(screen: Screen, at: int) -> bool:
    _, key, _, traits, amount = screen.pieces[at]
    return amount is None and not traits & _NEVER_A_TITLE and _could_be_title(screen.words, key)


@lru_cache(maxsize=8192)
def is_about_the_order(words: Words, key: str) -> bool:
    """A fee, a notice, a sum or a way to pay, and not a thing bought with such a word in its name."""
    role, loose, *_ = meaning_of(words, key)
    if role in (*CHARGES, *SUMS, Role.PAYMENT) and loose:
        return words[r"\W*<delivery|discount|coupon|tax|payment|subtotal>"].match(key) is not None
    return role not in (None, Role.EXTRA)


def title_among(screen: Screen, indexes: list[int], line: Element) -> int | None:
    """The first text that is marked as a name; else the first that is no brand, badge, button or variant."""
    pieces = screen.pieces
    texts = [at for at in indexes if could_be_title(screen, at)]
    plain = [at for at in texts[:8] if not _is_a_detail(screen, at, line)] or texts
    plain = [at for at in plain if not pieces[at].traits & Trait.BUTTON] or plain
    if not plain or pieces[plain[0]].text[0].isdigit():
        return plain[0] if plain else None
    if (
        plain[1:]
        and len(pieces[plain[0]].key.split()) < 3
        and f" {pieces[plain[0]].key} " in f" {pieces[plain[1]].key} "
    ):
        plain = plain[1:]  # A brand, which the title repeats.
    named = (
        at
        for at in plain[:3]
        if pieces[at].traits & Trait.HEADING or hinted_within(pieces[at].element, line, "name")
    )
    linked = (at for at in plain[:2] if pieces[at].traits & Trait.LINK and len(pieces[at].text.split()) > 2)
    return next(named, next(linked, plain[0]))


def _is_a_detail(screen: Screen, at: int, line: Element) -> bool:
    """A badge, a brand, a stock code, a label, or the value after "Cor:"."""
    piece, before = screen.pieces[at], screen.pieces[at - 1].key if at else ""
    if (
        hinted(piece.element, "badge")
        or hinted_within(piece.element, line, "brand")
        or piece.text.endswith(":")
    ):
        return True
    is_a_code = _CODE.fullmatch(piece.text) and not piece.traits & Trait.HEADING
    return bool(is_a_code or screen.words[VARIANT].fullmatch(before))


def whole_title(screen: Screen, at: int, end: int) -> list[int]:
    """The title's pieces: `Açaí <b>500ml</b>` is one title, and what follows on a line of its own is not."""
    pieces = screen.pieces
    holder = pieces[at].element
    if holder.tag in INLINE_TAGS and holder.tag != "a" and holder.parent is not None and at + 1 < end:
        runs_on = pieces[at + 1].element is holder.parent or holder.parent.tag in ("a", "h2", "h3", "h4")
        holder = holder.parent if runs_on else holder
    indexes = [at]
    for index in range(at + 1, min(end, screen.spans[holder][1], at + 8)):
        piece = pieces[index]
        element = piece.element
        formatting = (
            element.tag in INLINE_TAGS and element.tag not in ("a", "small") and "class" not in element.attrs
        )
        inline = element is holder or (formatting and element.parent is holder)
        if (
            not inline
            or piece.traits & Trait.NEW_LINE
            or not (could_be_title(screen, index) or piece.text == "+")
        ):
            break
        indexes.append(index)
    return indexes


def text_of(screen: Screen, indexes: list[int]) -> str:
    text = " ".join(screen.pieces[at].text for at in indexes)[:_LONGEST_TITLE]
    return re.sub(r" ?\.{4,}$", "", text).rstrip(" -–—:•·|(")
