"""The languages' tables joined, Portuguese first. A language is added to `LANGUAGES`, with the same keys."""

import re

from upay3food_domain.reading.words import english, portuguese

LANGUAGES = (portuguese.WORDS, english.WORDS)


def any_of(*names: str) -> str:
    """A pattern for the named entries in every language."""
    return "(?:" + "|".join(words[name] for words in LANGUAGES for name in names) + ")"


def phrase(*names: str) -> re.Pattern[str]:
    """The named entries as whole words, for `match`, `search` or `fullmatch`."""
    return re.compile(rf"(?<![a-z]){any_of(*names)}(?![a-z])")


def in_each_language(name: str) -> list[re.Pattern[str]]:
    """For a match whose end matters: joined, Portuguese "total" would cut "total amount" short."""
    return [re.compile(rf"(?:{words[name]})(?![a-z])") for words in LANGUAGES]


def whole(*names: str) -> re.Pattern[str]:
    """For `match`: a text that is one of the named entries and nothing more, but for punctuation."""
    return re.compile(rf"[^a-z0-9]*{any_of(*names)}[^a-z0-9]*$")


def openings(name: str) -> frozenset[str]:
    """The first three letters of an entry's alternatives, accented or not: a cheap test before a match."""
    plain = {alternative[:3] for words in LANGUAGES for alternative in words[name].split("|")}
    return frozenset(plain | {opening[:2] + "á" for opening in plain if opening.endswith("a")})
