"""The tables' patterns and signs, as scripts in a page take them."""

import re
from unicodedata import category

from upay3food_domain.currencies import SIGNS
from upay3food_domain.reading.words.lexicon import known_languages, table_of

# JavaScript's `\w` is ASCII. These are the alphabets from Latin to Arabic.
_WORD = "\\w\u00df-\u06ff"
_CLASS_OR_WORD = re.compile(r"\[[^\]]*\]|\\w")


def for_javascript(pattern: str) -> str:
    return _CLASS_OR_WORD.sub(
        lambda found: f"[{_WORD}]" if found[0] == r"\w" else found[0].replace(r"\w", _WORD), pattern
    )


def lettered_signs() -> str:
    """A pattern for the currency signs that are written with letters, in any language."""
    tables = map(table_of, known_languages())
    spelled = {pair.partition("=")[0] for table in tables for pair in table.get("signs", "").split()}
    # A symbol needs no table, and one Latin letter is as likely a block of flats as a currency.
    return "|".join(
        sign.replace(".", r"\.")
        for sign in sorted({*SIGNS, *spelled}, key=lambda sign: (-len(sign), sign))
        if "Sc" not in map(category, sign) and (len(sign) > 1 or not sign.isascii())
    )
