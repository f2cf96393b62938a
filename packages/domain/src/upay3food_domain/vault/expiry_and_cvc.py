"""Masking the expiry and the CVC. They are too short to be known by their digits alone, so place counts.

Masking only the right value would confirm a guess that the caller had echoed. So a field named for one is
masked whatever it holds, and elsewhere a text with many candidates loses them all.
"""

import re
from collections.abc import Callable, Iterable

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.vault import card_words
from upay3food_domain.vault.spelling import read_expiry

# What stands around a field's name and value in JSON, a form or HTML, or in one of those inside another.
_START = r"(?:(?<![a-z0-9_])|(?<=%[0-9a-f]{2})|(?<=%25[0-9a-f]{2})|(?<=\\u00[0-9a-f]{2})|(?<=\\[nrt]))"
_WRAPPING = (
    r"""(?:["'\[\]\s+]|\\(?!u003d)(?:u002[27]|[nrt])?"""
    r"|%(?:25)?(?:5[b-d]|2[027])|&(?:quot|#0?3[49]|#x2[27]);)*+"
)
_SIGN = r"=>|[:=>]|%(?:25)?3[ad]|\\u003d"
_DATE_GAP = r" ?(?:\\*+/|%2f|[.-]) ?"
_DATE = rf"[0-9]{{1,4}}{_DATE_GAP}[0-9]{{1,4}}(?!{_DATE_GAP}[0-9])"
_END = rf"(?![0-9]|{_DATE_GAP}[0-9])"
_ALONE = re.compile(rf"(?=[0-9]){_START}(?<![0-9][.,:/-])(?:{_DATE}|[0-9]{{1,6}}){_END}(?![\w]|:[0-9])", re.I)
_NEAR = 120
_FEW = 10


class ExpiryAndCvcMask:
    """Masks one card's expiry and CVC in a text."""

    def __init__(self, card: Card, profile: ProcessorProfile) -> None:
        self._card = card
        cvc = _names(card_words.CVC, (names.cvc for names in profile.cards))
        expiry = _names(card_words.EXPIRY, (n for c in profile.cards for n in (c.month, c.year, c.expiry)))
        self._header = re.compile(rf"(?:{cvc}|{expiry})$", re.I)
        self._cvc_field = _field(cvc, "[0-9]{3,4}")
        self._expiry_field = _field(expiry, f"{_DATE}|[0-9]{{1,6}}")
        self._cvc_spoken_of, self._expiry_spoken_of = _mention(cvc), _mention(expiry)

    def is_named_by(self, header: str) -> bool:
        return self._header.search(header.replace("-", "_")) is not None

    def masked(self, text: str) -> str:
        text = self._cvc_field.sub(_blanked_field, text)
        text = self._expiry_field.sub(
            lambda f: _blanked_field(f) if _could_be_expiry(f["value"]) else f[0], text
        )
        near_cvc, near_expiry = _near(self._cvc_spoken_of, text), _near(self._expiry_spoken_of, text)
        alone = list(_ALONE.finditer(text))
        cvcs = [
            found
            for found in alone
            if found[0].isdigit()
            and len(found[0]) == len(self._card.cvc)
            and (near_cvc[found.start()] or _is_json_string(found))
        ]
        dates = [
            found
            for found in alone
            if _could_be_expiry(found[0]) and (near_expiry[found.start()] or not found[0].isdigit())
        ]
        doomed = {*_among(cvcs, self._card.cvc.__eq__), *_among(dates, self._is_of_the_expiry)}
        return _ALONE.sub(lambda found: _blanked(found) if found.start() in doomed else found[0], text)

    def _is_of_the_expiry(self, value: str) -> bool:
        month, year = self._card.month, self._card.year
        is_part = value.isdigit() and int(value) in (month, year, year % 100)
        return is_part or _expiry_in(value) == (month, year % 100)


def _names(common: str, own: Iterable[str]) -> str:
    """An answer nests and encodes the card in its own way, so a field is known by its last name alone."""
    last = sorted({re.escape(re.split(r"[.\[]", name.rstrip("]"))[-1]) for name in own if name})
    return f"{common}|{_START}(?:{'|'.join(last)})"


def _field(names: str, value: str) -> re.Pattern[str]:
    return re.compile(
        rf"(?P<name>(?:{names}){_WRAPPING}(?:,?{_WRAPPING}value{_WRAPPING})?)"
        rf"(?P<sign>{_SIGN})(?P<quote>{_WRAPPING})(?P<value>{value}){_END}",
        re.I,
    )


def _mention(names: str) -> re.Pattern[str]:
    """A name in a message or as a value. One that has its own digits, stars or null says nothing more."""
    return re.compile(rf"(?:{names})(?![\w]|{_WRAPPING}(?:{_SIGN}){_WRAPPING}(?:[0-9*]|null))", re.I)


def _near(mention: re.Pattern[str], text: str) -> bytearray:
    marks = bytearray(len(text) + _NEAR)
    for found in mention.finditer(text):
        start, end = max(found.start() - _NEAR, 0), found.end() + _NEAR
        marks[start:end] = b"\1" * (end - start)
    return marks


def _among(candidates: list[re.Match[str]], is_secret: Callable[[str], bool]) -> list[int]:
    is_a_list_of_guesses = len({found[0] for found in candidates}) > _FEW
    return [found.start() for found in candidates if is_a_list_of_guesses or is_secret(found[0])]


def _expiry_in(value: str) -> tuple[int, int] | None:
    read = read_expiry(re.sub(r"(?i)%2f", "/", value))
    return read and (int(read["month"]), int(read["year"]) % 100)


def _could_be_expiry(value: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,2}|20[0-9]{2}", value) or _expiry_in(value))


def _is_json_string(found: re.Match[str]) -> bool:
    before = found.string[max(found.start() - 8, 0) : found.start()]
    return bool(re.search(r'[:,\[]\s*\\*"$', before)) and found.string.startswith(('"', '\\"'), found.end())


def _blanked(found: re.Match[str]) -> str:
    before = found.string[max(found.start() - _NEAR, 0) : found.start()]
    is_integer = found[0].isdigit() and re.search(r'(?:"\s*:|[\[,])\s*$', before)
    return "0" if is_integer else _stars(found[0])


def _blanked_field(field: re.Match[str]) -> str:
    is_integer = field["sign"] == ":" and not re.search(r"""["'%&]|\\u""", field["quote"])
    return field["name"] + field["sign"] + field["quote"] + ("0" if is_integer else _stars(field["value"]))


def _stars(value: str) -> str:
    return re.sub(r"(?<!%)[0-9]", "*", value)
