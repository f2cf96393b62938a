"""The currency sign beside a number, and the currencies that it may mean."""

import re
from functools import lru_cache

from upay3food_domain.currencies import CODES, SIGNS, currency_of_region
from upay3food_domain.reading.words.lexicon import Words

SYMBOLS = "$¢-¥\u058f\u060b\u09f3\u0e3f\u17db\u20a0-\u20cf\ufdfc＄￠￡￥￦"
_SYMBOL = re.compile(f"[{SYMBOLS}]")
_PREFIXED = re.compile(rf"([A-Z]{{1,3}}) ?([{SYMBOLS}])")
_LONGEST = 6


class Signs:
    """The currency signs that a page may use.

    `local` are the signs of the page's own regions and languages, which may be as plain as a letter.
    """

    def __init__(self, words: Words, regions: tuple[str, ...]) -> None:
        self._spelled = {sign: frozenset(codes.split(",")) for sign, codes in words.pairs("signs").items()}
        own = {code for region in regions if (code := currency_of_region(region))}
        lettered = (sign for sign, codes in SIGNS.items() if codes & own and not _SYMBOL.search(sign))
        self.local = frozenset({*lettered, *own, *self._spelled})

    def meanings(self, sign: str) -> frozenset[str]:
        """Empty for a sign that no currency has."""
        if sign in CODES:
            return frozenset({sign})
        if known := self._spelled.get(sign) or SIGNS.get(sign):
            return known
        # A symbol after a code, or joined to a country: `CAD $`, `AR$`.
        if prefixed := _PREFIXED.fullmatch(sign):
            prefix, symbol = prefixed.groups()
            code = prefix if len(prefix) == 3 or " " in sign else currency_of_region(prefix)
            if code and code in SIGNS.get(symbol, ()):
                return frozenset({code})
        joined = sign.replace(" ", "")
        return self._spelled.get(joined) or SIGNS.get(joined, frozenset()) if len(joined) > 2 else frozenset()

    def ending(self, text: str, *, sure: bool) -> str:
        """The sign with which a text ends. `sure` says that the number beside it can only be money."""
        for size in range(min(len(text), _LONGEST), 0, -1):
            sign = text[-size:]
            apart = size == len(text) or not (sign[0].isalpha() and _is_letter(text[-size - 1]))
            apart = apart or (sign[0].isupper() and text[-size - 1].islower())  # Frameworks drop the space.
            if apart and sign[0] != " " and self._counts(sign, sure=sure):
                return sign
        return ""

    def opening(self, text: str, *, sure: bool) -> str:
        for size in range(min(len(text), _LONGEST), 0, -1):
            sign = text[:size]
            apart = size == len(text) or not (sign[-1].isalpha() and _is_letter(text[size]))
            if apart and sign[-1] != " " and self._counts(sign, sure=sure):
                return sign
        return ""

    def _counts(self, sign: str, *, sure: bool) -> bool:
        """Letters such as `Ft`, `R` and `TOP` are also words. A symbol is money even if no table has it."""
        if sign in self.local:
            return True
        if _SYMBOL.search(sign):
            return bool(
                len(sign) == 1 or self.meanings(sign) or (" " not in sign and _PREFIXED.fullmatch(sign))
            )
        plain = len(sign) > 1 and (not sign.isascii() or (sure and sign.isalpha()))
        return plain and (sign in CODES or sign in SIGNS)


def _is_letter(character: str) -> bool:
    return character.isalpha() and character < "\u2e80"  # From there on, words are not set apart.


signs_of = lru_cache(maxsize=128)(Signs)
