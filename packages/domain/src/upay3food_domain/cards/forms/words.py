"""Looks a field's label or name up in `PHRASES`, to find what it means."""

import re
from collections import defaultdict
from functools import cache

from upay3food_domain.cards.forms.phrases import PHRASES
from upay3food_domain.folding import fold

_JOINTS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])|[\d_\W]+")
_LONG_ENOUGH = 7


def words_of(text: str) -> str:
    """`billing[cardNumber2]` is `billing card number`."""
    return fold(_JOINTS.sub(" ", fold(text) if not text.isascii() else text))


def meanings_of(text: str) -> frozenset[str]:
    words = words_of(text)
    return frozenset(meaning for meaning, pattern in _patterns().items() if pattern.search(words))


@cache
def _patterns() -> dict[str, re.Pattern[str]]:
    phrases: dict[str, list[str]] = defaultdict(list)
    for language in PHRASES.values():
        for meaning, listed in language.items():
            phrases[meaning] += map(_pattern, listed.split(","))
    return {meaning: re.compile("|".join(patterns)) for meaning, patterns in phrases.items()}


def _pattern(phrase: str) -> str:
    words = words_of(phrase).split()
    spelt = " ?".join(words)
    return spelt if sum(map(len, words)) >= _LONG_ENOUGH else f"(?<![a-z]){spelt}(?![a-z])"
