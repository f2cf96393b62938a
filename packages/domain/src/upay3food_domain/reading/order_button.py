"""Whether a button's caption says that it places the order."""

import re

from upay3food_domain.folding import tidy
from upay3food_domain.reading.rows.signals import caption
from upay3food_domain.reading.words.lexicon import spelling, words_of


def places_order(label: str, language: str | None) -> bool:
    """`language` is the page's `lang`. An amount may follow the words, with its sign."""
    pattern = words_of(re.findall("^[a-z]+", (language or "").strip().lower()))[caption("place_order")]
    words, *amount = re.split(r"\d", spelling(tidy(label[:200])), maxsplit=1)
    return bool(pattern.match(words) or (amount and pattern.match(re.sub(r"\b\w{1,3}\W*$", "", words))))
