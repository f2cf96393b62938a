"""Texts in a row that are neither its label nor its amount."""

from functools import lru_cache

from upay3food_domain.currencies import CODES
from upay3food_domain.reading.rows.roles import role_of
from upay3food_domain.reading.words.lexicon import Words


@lru_cache(maxsize=8192)
def is_filler(words: Words, key: str) -> bool:
    """A help mark, a currency code, a percentage: it can stand between a label and its amount."""
    found = words[r"[\W\d_]*(?:(?:i|r\$|<connective>|(?P<code>[a-z]{3}))[\W\d_]*)?$"].match(key)
    return found is not None and (not found["code"] or found["code"].upper() in CODES)


@lru_cache(maxsize=8192)
def stands_for_amount(words: Words, key: str) -> bool:
    """What a row shows in place of a number: "A calcular", "Incluso", a dash."""
    if words[r"(?:r?\$ ?)?(?:[-–—−_… ]+|\.\.+)(?:,-+)?$|r?\$$|\W*<included|nothing>\W*$"].match(key):
        return True
    return role_of(words, key) is None and words[r"\W*(?:\w+ ){0,3}?<pending>"].match(key) is not None
