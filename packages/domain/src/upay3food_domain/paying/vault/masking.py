"""Taking the card out of a processor's answer before the page, and so the agent, can see it."""

import re

from upay3food_domain.paying.matching import holds_number, number_pattern
from upay3food_domain.paying.profiles import ProcessorProfile
from upay3food_domain.paying.vault.card import Card
from upay3food_domain.paying.vault.request_fields import JSON_TOKEN, is_json
from upay3food_domain.paying.wire import Relayed

_BASE64_RUN = re.compile(r"(?:[A-Za-z0-9+/_\r\n-]|\\[/rn]|%2[BbFf]|%0[AaDd]){16,}+(?:=|%3[Dd]){0,2}")
_MAX_BASE64_RUNS = 1000
# What stands around a field's name and value in JSON, a form or HTML, or in one of those inside another.
_NAME_START = r"(?:(?<![a-z0-9_])|(?<=%[0-9a-f]{2})|(?<=%25[0-9a-f]{2})|(?<=\\u00[0-9a-f]{2})|(?<=\\[nrt]))"
_WRAPPING = (
    r"""(?:["'\[\]\s+]|\\(?!u003d)(?:u002[27]|[nrt])?"""
    r"|%(?:25)?(?:5[b-d]|2[027])|&(?:quot|#0?3[49]|#x2[27]);)*+"
)
_SIGN = r"=>|[:=>]|%(?:25)?3[ad]|\\u003d"
_DIGEST_HEADER = re.compile(r"(?i)(?:^|-)(?:etag|digest|checksum|hash|md5|(?:sha|crc)[0-9]+c?)(?:-|$)")


def masked(answer: Relayed, card: Card, profile: ProcessorProfile) -> Relayed:
    mask = _Mask(card, profile)
    body = mask.text(answer.body)
    # With a digest of the body as it was, trying every card finds what was masked or withheld.
    is_whole = bool(body) and body == answer.body
    headers = {
        name: mask.field(name, value)
        for name, value in answer.headers.items()
        if not holds_number(name, card.number) and (is_whole or not _DIGEST_HEADER.search(name))
    }
    cookies = tuple(filter(None, map(mask.text, answer.set_cookies)))
    return Relayed(answer.status, headers, body, cookies)


class _Mask:
    def __init__(self, card: Card, profile: ProcessorProfile) -> None:
        self._number = card.number
        self._pattern = number_pattern(card.number)
        self._stars = card.number[-4:].rjust(len(card.number), "*")
        # An answer nests and encodes the card in its own way, so a field is known by its last name alone.
        self._names = "|".join(
            re.escape(re.split(r"[.\[]", name.rstrip("]"))[-1])
            for fields in profile.cards
            for name in (fields.month, fields.year, fields.cvc)
        )
        self._fields = re.compile(
            rf"(?P<name>{_NAME_START}(?:{self._names}){_WRAPPING}(?:,?{_WRAPPING}value{_WRAPPING})?)"
            rf"(?P<sign>{_SIGN})(?P<quote>{_WRAPPING})(?P<value>[0-9]{{1,4}})(?![0-9])",
            re.IGNORECASE,
        )

    def field(self, name: str, value: str) -> str:
        named = re.search(rf"(?:^|-)(?:{self._names.replace('_', '[_-]')})$", name, re.IGNORECASE)
        return "*" * len(value) if named else self.text(value)

    def text(self, text: str) -> str:
        """The text with the card masked; nothing at all, if the number is there in a way that cannot be."""
        if text.lstrip().startswith(("{", "[")) and self._pattern.search(text) and is_json(text):
            text = JSON_TOKEN.sub(self._quoted_if_number, text)
        text = self._fields.sub(_blanked, self._pattern.sub(self._stars, text))
        if holds_number(text, self._number):
            text = _BASE64_RUN.sub(self._starred_if_number, text, _MAX_BASE64_RUNS)
        return "" if holds_number(text, self._number) else text

    def _quoted_if_number(self, token: re.Match[str]) -> str:
        """Stars need quotes around them, if the JSON is to stay JSON."""
        return f'"{token[0]}"' if token[0][0] != '"' and self._pattern.search(token[0]) else token[0]

    def _starred_if_number(self, run: re.Match[str]) -> str:
        return self._stars if holds_number(run[0], self._number) else run[0]


def _blanked(field: re.Match[str]) -> str:
    """Whatever the value: masking only the right one would confirm a guess that the caller had echoed."""
    is_integer = field["sign"] == ":" and not re.search(r"""["'%&]|\\u""", field["quote"])
    return field["name"] + field["sign"] + field["quote"] + ("0" if is_integer else "*" * len(field["value"]))
