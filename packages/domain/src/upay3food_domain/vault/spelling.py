"""Writing the real card as the form wrote the placeholder: the same order, widths, separators and escapes."""

import re
from urllib.parse import unquote

from upay3food_domain.cards.card import Card

_CHARACTER = re.compile(r"%[0-9A-Fa-f]{2}|\\u[0-9A-Fa-f]{4}|.", re.DOTALL)
_MONTH, _YEAR = "(?P<month>1[0-2]|0?[1-9])", "(?P<year>(?:20)?[2-9][0-9])"
# No year is as small as a month, so the digits themselves say which comes first.
_EXPIRIES = (re.compile(rf"{_MONTH}\D{{0,9}}{_YEAR}"), re.compile(rf"{_YEAR}\D{{0,9}}{_MONTH}"))


def read_expiry(text: str) -> re.Match[str] | None:
    """The `month` and the `year` of a text that is nothing but an expiry."""
    return _EXPIRIES[0].fullmatch(text) or _EXPIRIES[1].fullmatch(text)


def number_like(spelling: str, card: Card) -> str:
    digits = iter(card.number)
    return _CHARACTER.sub(lambda found: next(digits) if _digit(found[0]) else found[0], spelling)


def month_like(typed: str, card: Card) -> str:
    return str(card.month).zfill(len(typed))


def year_like(typed: str, card: Card) -> str:
    return str(card.year)[-len(typed) :]


def expiry_like(spelling: str, card: Card) -> str | None:
    characters = _CHARACTER.findall(spelling)
    if (typed := read_expiry("".join(_digit(character) or "/" for character in characters))) is None:
        return None
    parts = {"month": month_like(typed["month"], card), "year": year_like(typed["year"], card)}
    for part in sorted(parts, key=typed.start, reverse=True):
        characters[typed.start(part) : typed.end(part)] = parts[part]
    return "".join(characters)


def _digit(spelt: str) -> str:
    character = chr(int(spelt[2:], 16)) if spelt.startswith("\\u") else unquote(spelt)
    return character if "0" <= character <= "9" else ""
