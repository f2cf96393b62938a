"""Taking the card out of a processor's answer before the page, and so the agent, can see it."""

import hashlib
import re

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.number_forms import holds_number, number_pattern
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.vault.expiry_and_cvc import ExpiryAndCvcMask
from upay3food_domain.vault.request_fields import JSON_TOKEN, is_json
from upay3food_domain.vault.scattered_digits import gives_away

_BASE64_RUN = re.compile(r"(?:[A-Za-z0-9+/_\r\n-]|\\[/rn]|%2[BbFf]|%0[AaDd]){16,}+(?:=|%3[Dd]){0,2}")
_MAX_BASE64_RUNS = 1000
_DIGESTS = ("md5", "sha1", "sha256", "sha512")
_DIGEST_HEADER = re.compile(r"(?i)(?:^|-)(?:etag|digest|checksum|hash|md5|(?:sha|crc)[0-9]+c?)(?:-|$)")


def masked(answer: Relayed, card: Card, profile: ProcessorProfile) -> Relayed:
    mask = _Mask(card, profile)
    body = mask.text(answer.body)
    # With a digest of the body as it was, trying every card finds what was masked or withheld.
    is_whole = bool(body) and body == answer.body
    headers = {
        name: mask.header(name, value)
        for name, value in answer.headers.items()
        if not mask.shows_number(name) and (is_whole or not _DIGEST_HEADER.search(name))
    }
    cookies = tuple(filter(None, map(mask.text, answer.set_cookies)))
    return Relayed(answer.status, headers, body, cookies)


class _Mask:
    def __init__(self, card: Card, profile: ProcessorProfile) -> None:
        self._number = card.number
        self._stars = card.number[-4:].rjust(len(card.number), "*")
        # With the first and last digits, which answers show, an unkeyed digest is as good as the number.
        starts = (hashlib.new(name, card.number.encode()).hexdigest()[:12] for name in _DIGESTS)
        self._digest = re.compile(f"(?:{'|'.join(starts)})[0-9a-f]*", re.IGNORECASE)
        self._expiry_and_cvc = ExpiryAndCvcMask(card, profile)

    def shows_number(self, text: str) -> bool:
        return holds_number(text, self._number) or gives_away(text, self._number)

    def header(self, name: str, value: str) -> str:
        return "*" * len(value) if self._expiry_and_cvc.is_named_by(name) else self.text(value)

    def text(self, text: str) -> str:
        """The text with the card masked; nothing at all, if the number is there in a way that cannot be."""
        if self.shows_number(text):
            text = self._starred(text)
            if self.shows_number(text):
                return ""
        return self._expiry_and_cvc.masked(self._digest.sub(lambda found: "*" * len(found[0]), text))

    def _starred(self, text: str) -> str:
        pattern = number_pattern(self._number)
        if text.lstrip().startswith(("{", "[")) and is_json(text):
            # Stars need quotes around them, if the JSON is to stay JSON.
            text = JSON_TOKEN.sub(
                lambda t: f'"{t[0]}"' if t[0][0] != '"' and pattern.search(t[0]) else t[0], text
            )
        return _BASE64_RUN.sub(self._starred_if_number, pattern.sub(self._stars, text), _MAX_BASE64_RUNS)

    def _starred_if_number(self, run: re.Match[str]) -> str:
        return self._stars if self.shows_number(run[0]) else run[0]
