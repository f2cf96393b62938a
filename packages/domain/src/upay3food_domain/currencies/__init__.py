"""The world's currencies as CLDR knows them: their minor units, signs, names and regions.

`SIGNS` and `NAMES` are unpacked when first asked for, so a program that only writes amounts pays for neither.
"""

from collections.abc import Mapping
from functools import cache

from upay3food_domain.currencies import cldr


@cache
def _table(packed: str) -> Mapping[str, str]:
    return dict(entry.split("=") for entry in packed.split("|"))


_DIGITS = _table(cldr.DIGITS)

CODES = frozenset(_DIGITS)
"""The currencies in use, and those retired so lately that shops still show them."""

SIGNS: Mapping[str, frozenset[str]]
"""Each sign that some locale writes, without direction marks and with plain spaces, and what it may mean."""

NAMES: Mapping[str, str]
"""English and Portuguese names in lower case, singular and plural: `canadian dollars` is CAD."""


def minor_digits(code: str) -> int:
    """The decimals of a currency's minor unit: 0 for JPY, 3 for KWD, and 2 for a code that is not known."""
    return int(_DIGITS.get(code, 2))


def currency_of_region(region: str) -> str | None:
    return _table(cldr.CURRENCY_OF_REGION).get(region.upper())


def is_in_use(code: str) -> bool:
    """Whether it is still some country's money."""
    return code in _table(cldr.CURRENCY_OF_REGION).values()


def region_of_language(language: str) -> str | None:
    """The region that a tag names (`pt-PT`, `en_GB`), else the likeliest for its language (`pt` is BR)."""
    first, *rest = language.strip().lower().replace("_", "-").split("-")
    script = rest.pop(0) if rest and len(rest[0]) == 4 else ""
    if rest and len(rest[0]) in (2, 3):
        # A region in digits, as in `es-419`, is a part of the world and no country.
        return rest[0].upper() if rest[0].isalpha() else None
    likely = _table(cldr.REGION_OF_LANGUAGE)
    return likely.get(f"{first}-{script}") or likely.get(first)


@cache
def __getattr__(name: str) -> object:
    if name == "SIGNS":
        return {sign: frozenset(codes.split()) for sign, codes in _table(cldr.SIGNS).items()}
    if name == "NAMES":
        from upay3food_domain.currencies import cldr_names

        return _table(cldr_names.NAMES)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
