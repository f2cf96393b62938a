"""Telling an item's title from the captions, brands, badges and buttons around it."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

from upay3food_domain.reading.amounts.screen import Screen
from upay3food_domain.reading.page import Element
from upay3food_domain.reading.rows.items.quantities import VARIANT, is_a_plan, is_quantity_mark
from upay3food_domain.reading.rows.labels import is_filler
from upay3food_domain.reading.rows.roles import CHARGES, SUMS, Role, meaning_of
from upay3food_domain.reading.text.elements import hinted, hinted_within
from upay3food_domain.reading.words.lexicon import Words
from upay3food_domain.reading.words.markup import INLINE_TAGS, Trait

_CAPTION = (
    r"\W*<column|unit_price|each|line_action|badge|add|after_terms|after_aside|before_aside|bag_heading"
    r"|checkout_heading>(?: ?\([^)]*\))?\W*$"
    r"|(?:\w+ ){1,2}\d+ ?<instalments>$|\(?\d+ <goods>\W*$|\W*\d+ ?% ?<after_aside>?\W*$"
    r"|\W*<included|without>[\W\d]*<tax>[\W\d]*$|[\W\d]*<tax>[\W\d]*<included>\W*$"
)
_NEVER_A_TITLE = Trait.DECOY | Trait.PRIVATE | Trait.COUNTER | Trait.STRUCK
_CODE = re.compile(r"#?(?=.*[0-9])[A-Z0-9][A-Z0-9_./-]{3,}")
_LONGEST_TITLE = 300


def is_caption(words: Words, key: str) -> bool:
    """Words that a shop puts on any line: "Preço", "Remover", "2x", "incl. 19% VAT"."""
    return is_quantity_mark(words, key) or words[_CAPTION].match(key) is not None


@lru_cache(maxsize=8192)
def _could_be_title(words: Words, key: str) -> bool:
    if is_filler(words, key) or is_caption(words, key) or words[VARIANT].match(key):
        return False
    is_on_the_tax = words["<tax>"].match(key) and words[r"<included>\W*$"].search(key)
    return not (is_on_the_tax or is_a_plan(words, key))


def could_be_title(screen: Screen, at: int) -> bool:
    _, key, _, traits, amount = screen.pieces[at]
    return amount is None and not traits & _NEVER_A_TITLE and _could_be_title(screen.words, key)


def first_title(screen: Screen, indexes: Iterable[int]) -> int | None:
    return next((at for at in indexes if could_be_title(screen, at)), None)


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
    if not plain or pieces[plain[0]].text[0].isdigit():
        return plain[0] if plain else None
    first, *others = (pieces[at].key for at in plain)
    if others and len(first.split()) < 3 and f" {first} " in f" {others[0]} ":
        plain = plain[1:]  # A brand, which the title repeats.
    headed = [at for at in plain[:3] if pieces[at].traits & Trait.HEADING]
    named = (at for at in plain[:3] if at in headed or hinted_within(pieces[at].element, line, "name"))
    linked = (at for at in plain[:2] if pieces[at].traits & Trait.LINK and len(pieces[at].text.split()) > 2)
    return next(named, next(linked, plain[0]))


def _is_a_detail(screen: Screen, at: int, line: Element) -> bool:
    """A button, a badge, a brand, a stock code, a label, or the value after "Cor:"."""
    text, _, element, traits, _ = screen.pieces[at]
    marked = traits & Trait.BUTTON or hinted(element, "badge") or hinted_within(element, line, "brand")
    is_a_code = _CODE.fullmatch(text) and not traits & Trait.HEADING
    is_a_value = screen.words[VARIANT].fullmatch(screen.key_of(at - 1, at))
    return bool(marked or is_a_code or is_a_value or text.endswith(":"))


def whole_title(screen: Screen, at: int, end: int) -> list[int]:
    """The title's pieces: `Açaí <b>500ml</b>` is one title, and what follows on a line of its own is not."""
    holder = screen.pieces[at].element
    if at + 1 < end and holder.tag in INLINE_TAGS and screen.pieces[at + 1].element is holder.parent:
        holder = screen.pieces[at + 1].element

    def runs_on(index: int) -> bool:
        _, _, element, traits, _ = screen.pieces[index]
        formatted = element.tag in INLINE_TAGS and not element.attrs and element.parent is holder
        return (element is holder or formatted) and not traits & Trait.NEW_LINE

    inline = takewhile(runs_on, range(at + 1, min(end, at + 8)))
    return [at, *takewhile(lambda index: could_be_title(screen, index), inline)]


def text_of(screen: Screen, indexes: Iterable[int]) -> str:
    text = " ".join(screen.pieces[at].text for at in indexes)[:_LONGEST_TITLE]
    return re.sub(r" ?\.{4,}$", "", text).rstrip(" -–—:•·|(")
