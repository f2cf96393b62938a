"""Whether a button's caption says that it places the order."""

import re

from upay3food_domain.folding import fold, tidy
from upay3food_domain.reading.rows.signals import caption
from upay3food_domain.reading.words.lexicon import Words, spelling, words_of


def places_order(label: str, language: str | None, path: str = "") -> bool:
    """`language` is the page's `lang`. An amount may follow the words, with its sign.

    What a bag or a product says too, such as "Buy now", counts only at a checkout's `path`.
    """
    known, where = _words(language), fold(path[:2000])
    is_a_checkout = known["/<checkout_path>"].search(where) and not known["/<cart_path>"].search(where)
    pattern = known[caption("place_order|buy" if is_a_checkout else "place_order")]
    words, *amount = re.split(r"\d", spelling(tidy(label[:200])), maxsplit=1)
    return bool(pattern.match(words) or (amount and pattern.match(re.sub(r"\b\w{1,3}\W*$", "", words))))


def has_left_the_checkout(path: str, language: str | None) -> bool:
    """Whether a page's `path` is the front page's, a bag's, a menu's, a product's or a confirmation's."""
    elsewhere = "^/$|/<cart_path|menu_path|product_path|search_path|confirmation_path>"
    return _words(language)[elsewhere].search(fold(path[:2000])) is not None


def _words(language: str | None) -> Words:
    return words_of(re.findall("^[a-z]+", (language or "").strip().lower()))
