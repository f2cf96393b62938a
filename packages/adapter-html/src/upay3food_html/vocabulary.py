"""The reader's words and signs, as the patterns that `script/vocabulary.js` takes."""

import re
from importlib import import_module
from unicodedata import category

from upay3food_domain.currencies import SIGNS
from upay3food_domain.reading.words import languages
from upay3food_domain.reading.words.lexicon import LETTER, known_languages

_ENTRIES = {
    "sum": "subtotal total final_total",
    "fee": "delivery pickup service tax fee",
    "unpriced": "free pending",
    "quantity": "quantity",
}
# JavaScript's `\w` is ASCII. These are the alphabets from Latin to Arabic.
_WORD = "\\w\u00df-\u06ff"
_CLASS_OR_WORD = re.compile(r"\[[^\]]*\]|\\w")


def vocabulary() -> dict[str, str]:
    tables = [import_module(f"{languages.__name__}.{code}").WORDS for code in known_languages()]
    words = {
        kind: _for_javascript(
            "|".join(table[name] for table in tables for name in names.split() if name in table)
        )
        for kind, names in _ENTRIES.items()
    }
    spelled = {pair.partition("=")[0] for table in tables for pair in table.get("signs", "").split()}
    # A symbol needs no table, and one Latin letter is as likely a block of flats as a currency.
    lettered = [
        sign
        for sign in sorted({*SIGNS, *spelled}, key=lambda sign: (-len(sign), sign))
        if "Sc" not in map(category, sign) and (len(sign) > 1 or not sign.isascii())
    ]
    return words | {"letter": LETTER, "signs": "|".join(sign.replace(".", r"\.") for sign in lettered)}


def _for_javascript(pattern: str) -> str:
    return _CLASS_OR_WORD.sub(
        lambda found: f"[{_WORD}]" if found[0] == r"\w" else found[0].replace(r"\w", _WORD), pattern
    )
