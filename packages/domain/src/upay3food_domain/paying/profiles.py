"""Processor profiles: where a card may be sent, and in which fields. A profile is data."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any

from upay3food_domain.errors import InvalidInput
from upay3food_domain.paying.origins import is_loopback, origin_of
from upay3food_domain.paying.wire import ALWAYS_FORWARDED
from upay3food_domain.plain import Fields

_ORIGIN = r"(?i:(?P<scheme>https?)://(?P<host>[a-z0-9.-]{1,253}|\[[0-9a-f:]{2,39}\])(?::[0-9]{1,5})?)"
_PATH = r"(?:/(?:[A-Za-z0-9_~-][A-Za-z0-9_.~-]*|\{id\}))+/?"
# Far stricter than any URL parser, so that no two parsers can disagree on where an accepted URL leads.
_URL = re.compile(rf"(?P<origin>{_ORIGIN})(?P<path>/[A-Za-z0-9_./~-]*)(?:\?[!\"$-~]*)?", re.ASCII)
_NEVER_FORWARDED = (
    r"cookie|host|connection|upgrade|te|expect|(?:content-(?!type)|accept-enc|sec-|proxy-|transfer-).*"
)


class CardEncoding(StrEnum):
    """Where a request carries the card."""

    JSON = "json"
    FORM = "form"
    QUERY = "query"


@dataclass(frozen=True, slots=True)
class CardFields:
    """The names of one card's fields: dotted paths in JSON, whole names in a form or a query."""

    number: str
    month: str
    year: str
    cvc: str


@dataclass(frozen=True, slots=True, kw_only=True)
class ProcessorProfile:
    """One processor's card request. In a path, `{id}` stands for one segment.

    `cards` lists the layouts in which the card can come. `account` lists what can name the shop's
    account: a field, whether in the body or the query, or `header:NAME`.
    """

    id: str
    origins: tuple[str, ...]
    paths: tuple[str, ...]
    encoding: CardEncoding
    cards: tuple[CardFields, ...]
    extra_headers: tuple[str, ...] = ()
    account: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,63}", self.id):
            raise InvalidInput("a profile's id must be lower-case letters, digits and dashes")
        object.__setattr__(self, "origins", tuple(dict.fromkeys(map(_destination_origin, self.origins))))
        object.__setattr__(self, "extra_headers", tuple(name.lower() for name in self.extra_headers))
        if problem := self._problem():
            raise InvalidInput(f"profile {self.id}: {problem}")

    def _problem(self) -> str | None:
        if not (self.origins and self.paths and self.cards):
            return "origins, paths and cards each need at least one entry"
        if not all(re.fullmatch(_PATH, path) for path in self.paths):
            return "write each path like /v1/tokens or /v1/orders/{id}/pay"
        if any(len({card.number, card.month, card.year, card.cvc} - {""}) != 4 for card in self.cards):
            return "number, month, year and cvc must name four different fields"
        for name in self.extra_headers:
            if not re.fullmatch(r"[a-z0-9-]+", name) or re.fullmatch(_NEVER_FORWARDED, name):
                return f"the header {name!r} cannot be forwarded"
        for place in self.account:
            if not re.fullmatch(r"(?:header:)?[^:]+", place):
                return "write each account as a field's name, or as header:NAME"
            if (name := place.removeprefix("header:")) != place and name.lower() not in self.forward_headers:
                return f"the account's header {name!r} must be in extra_headers"
        return None

    @property
    def method(self) -> str:
        return "GET" if self.encoding is CardEncoding.QUERY else "POST"

    @property
    def forward_headers(self) -> tuple[str, ...]:
        """Every request header that goes to the relay, and from there to the processor."""
        return tuple(dict.fromkeys([*sorted(ALWAYS_FORWARDED), *self.extra_headers]))

    def allows(self, url: str) -> bool:
        """Whether the URL is one of this processor's, by scheme, host, port and path."""
        parts = _URL.fullmatch(url)
        if parts is None or origin_of(parts["origin"]) not in self.origins:
            return False
        patterns = (re.escape(path).replace(r"\{id\}", "[A-Za-z0-9_-]+") for path in self.paths)
        return any(re.fullmatch(pattern, parts["path"]) for pattern in patterns)

    def also_at(self, origin: str) -> "ProcessorProfile":
        """The same profile, with its paths allowed at one more origin."""
        return replace(self, origins=(*self.origins, origin))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ProcessorProfile":
        fields = Fields(data)
        for key in fields:
            if key not in cls.__dataclass_fields__:
                raise fields.error(key, f"is not one of {', '.join(cls.__dataclass_fields__)}")
        if fields.text("encoding") not in tuple(CardEncoding):
            raise fields.error("encoding", "must be json, form or query")
        return cls(
            id=fields.text("id"),
            origins=fields.texts("origins"),
            paths=fields.texts("paths"),
            encoding=CardEncoding(fields.text("encoding")),
            cards=tuple(
                CardFields(*map(card.text, ("number", "month", "year", "cvc")))
                for card in fields.each("cards")
            ),
            extra_headers=fields.texts("extra_headers") if "extra_headers" in fields else (),
            account=fields.texts("account") if "account" in fields else (),
        )


def _destination_origin(typed: str) -> str:
    parts = re.fullmatch(rf"{_ORIGIN}/?", typed, re.ASCII)
    origin = origin_of(typed)
    if parts is None or origin is None:
        raise InvalidInput("a destination is an origin with no path or user, such as https://pay.example")
    if origin.startswith("http:") and not is_loopback(parts["host"]):
        raise InvalidInput(f"{origin} would carry the card unencrypted; use https, or http on loopback")
    return origin


def _stripe_card(prefix: str) -> CardFields:
    return CardFields(f"{prefix}[number]", f"{prefix}[exp_month]", f"{prefix}[exp_year]", f"{prefix}[cvc]")


# Modelled on the processors' SDKs and on integrations with them; none has met a live processor.
BUILTIN_PROFILES: Mapping[str, ProcessorProfile] = {
    profile.id: profile
    for profile in (
        ProcessorProfile(
            id="shopify-card-vault",
            origins=("https://checkout.pci.shopifyinc.com",),
            paths=("/sessions",),
            encoding=CardEncoding.JSON,
            cards=(
                CardFields(
                    "credit_card.number",
                    "credit_card.month",
                    "credit_card.year",
                    "credit_card.verification_value",
                ),
            ),
            account=("payment_session_scope",),
        ),
        ProcessorProfile(
            id="stripe",
            origins=("https://api.stripe.com",),
            paths=("/v1/tokens", "/v1/payment_methods", "/v1/payment_intents/{id}/confirm"),
            encoding=CardEncoding.FORM,
            cards=(_stripe_card("card"), _stripe_card("payment_method_data[card]")),
            extra_headers=("origin",),
            account=("key", "_stripe_account"),
        ),
        ProcessorProfile(
            id="mercado-pago",
            origins=("https://api.mercadopago.com",),
            paths=("/v1/card_tokens",),
            encoding=CardEncoding.JSON,
            cards=(CardFields("card_number", "expiration_month", "expiration_year", "security_code"),),
            extra_headers=("origin",),
            account=("public_key", "access_token"),
        ),
        ProcessorProfile(
            id="pagarme",
            origins=("https://api.pagar.me",),
            paths=("/core/v5/tokens",),
            encoding=CardEncoding.JSON,
            cards=(CardFields("card.number", "card.exp_month", "card.exp_year", "card.cvv"),),
            extra_headers=("origin",),
            account=("appId",),
        ),
    )
}


def profile_for(
    url: str, profiles: Iterable[ProcessorProfile] = tuple(BUILTIN_PROFILES.values())
) -> ProcessorProfile | None:
    """The first profile that allows this URL."""
    return next((profile for profile in profiles if profile.allows(url)), None)
