"""Which requests hold the placeholder, and which might."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from urllib.parse import urlsplit

from upay3food_domain.cards.encrypted_cards import holds_encrypted_card
from upay3food_domain.cards.number_forms import NumberForms, holds_number, number_pattern
from upay3food_domain.cards.number_groups import NumberGroups
from upay3food_domain.cards.unpacking import TooLargeToSearch
from upay3food_domain.errors import InvalidInput
from upay3food_domain.web.requests import BrowserRequest

_READABLE_ENCODINGS = frozenset({"", "identity", "gzip", "x-gzip", "deflate", "deflate-raw"})
_CAPTCHA_HOSTS = ("hcaptcha.com", "recaptcha.net", "challenges.cloudflare.com")
_GOOGLE_HOSTS = ("google.com", "gstatic.com", "google.com.br")
_EXTENSION_SCHEME = "chrome-extension://"


class Match(Enum):
    """What a request was found to carry."""

    NOTHING = auto()
    TEXT = auto()
    """The number, in the URL or a text body: a relay can replace it."""
    HEADER = auto()
    """The number, in a header only."""
    PACKED = auto()
    """The number, in a form that the wire cannot carry, or split across fields."""
    PARTLY_UNREADABLE = auto()
    """The number, beside a part of the body that cannot be read."""
    UNREADABLE = auto()
    """A body that cannot be read, and so may hold the number."""
    ENCRYPTED = auto()
    """A card that the page encrypted, which may be the placeholder."""

    @property
    def is_certain(self) -> bool:
        """Whether the number itself was seen."""
        return self not in (Match.NOTHING, Match.UNREADABLE, Match.ENCRYPTED)


@dataclass(frozen=True)
class HeldPlaceholder:
    """The number that an agent types, and the relay's reference for it. Spaces and dashes are dropped."""

    number: str = field(repr=False)
    injection_ref: str
    _forms: NumberForms = field(init=False, repr=False, compare=False)
    _groups: NumberGroups = field(init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        digits = re.sub(r"[\s.-]", "", self.number)
        if not re.fullmatch(r"[0-9]{12,19}", digits):
            raise InvalidInput("placeholder.bad_number")
        if not 0 < len(self.injection_ref) <= 255 or not self.injection_ref.isprintable():
            raise InvalidInput("placeholder.bad_reference")
        object.__setattr__(self, "number", digits)
        object.__setattr__(self, "_forms", NumberForms(digits))
        object.__setattr__(self, "_groups", NumberGroups(digits))
        if self._forms.in_text(self.injection_ref.encode()):
            raise InvalidInput("placeholder.in_reference")

    def match(self, request: BrowserRequest) -> Match:
        url, body = request.url.encode("utf-8", "replace"), request.body or b""
        if self._forms.in_text(url) or (body and self._forms.in_text(body)):
            if not request.body_complete:
                return Match.PARTLY_UNREADABLE
            return Match.TEXT if _is_plain_text(request) else Match.PACKED
        if self._groups.in_fields(url) or self._groups.in_fields(body):
            return Match.PACKED
        headers = ";".join([*request.headers, *request.headers.values()]).encode("utf-8", "replace")
        try:
            if self._forms.in_text(headers) or self._forms.packed_in(headers):
                return Match.HEADER
            if self._forms.packed_in(url) or (body and self._forms.packed_in(body)):
                return Match.PACKED
        except TooLargeToSearch:
            return Match.UNREADABLE
        if not request.body_complete or (body and _encoding(request) not in _READABLE_ENCODINGS):
            return Match.UNREADABLE
        return Match.ENCRYPTED if holds_encrypted_card(request.url, body) else Match.NOTHING

    def masked(self, text: str) -> str:
        """Text from a page or a relay, made fit to show."""
        text = number_pattern(self.number).sub("[placeholder]", text)
        return "[placeholder]" if holds_number(text, self.number) else text


def is_outside_checkout(request: BrowserRequest, page_origin: str | None, merchant: str | None) -> bool:
    """Whether a request that only might hold the number is known to be no part of the checkout."""
    if any(
        (origin or "").startswith(_EXTENSION_SCHEME) for origin in (page_origin, request.header("origin"))
    ):
        return True
    if merchant is not None and page_origin is not None and page_origin != merchant:
        return True
    try:
        parts = urlsplit(request.url)
    except ValueError:
        return False
    host = parts.hostname or ""
    return _is_under(host, _CAPTCHA_HOSTS) or (
        _is_under(host, _GOOGLE_HOSTS) and parts.path.startswith("/recaptcha/")
    )


def _is_under(host: str, domains: tuple[str, ...]) -> bool:
    return any(host == domain or host.endswith(f".{domain}") for domain in domains)


def _encoding(request: BrowserRequest) -> str:
    return (request.header("content-encoding") or "").strip().lower()


def _is_plain_text(request: BrowserRequest) -> bool:
    try:
        (request.body or b"").decode("utf-8")
    except UnicodeDecodeError:
        return False
    return _encoding(request) in ("", "identity")
