"""Processor profiles: where a card may be sent, and in which fields. The built-in ones are profiles.toml."""

import re
import tomllib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from importlib.resources import files
from typing import Any

from upay3food_domain.cards.destinations import Destination, destination_origin, is_path
from upay3food_domain.cards.profile_fields import AmountField, CardFields, only_keys
from upay3food_domain.cards.wire import ALWAYS_FORWARDED
from upay3food_domain.errors import InvalidInput
from upay3food_domain.plain import Fields

__all__ = ["BUILTIN_PROFILES", "CardEncoding", "CardFields", "ProcessorProfile", "profile_for"]

_NEVER_FORWARDED = (
    r"cookie|host|connection|upgrade|te|expect|(?:content-(?!type)|accept-enc|sec-|proxy-|transfer-).*"
)


class CardEncoding(StrEnum):
    """Where a request carries the card."""

    JSON = "json"
    FORM = "form"
    QUERY = "query"


@dataclass(frozen=True, slots=True, kw_only=True)
class ProcessorProfile:
    """One processor's card request.

    `cards` lists the layouts in which the card can come. `account` lists what can name the shop's account:
    a field, whether in the body or the query, `header:NAME`, or the host's `{shop}`. `preflights` are the
    paths that take the number ahead of the request that pays.
    """

    id: str
    origins: tuple[str, ...]
    paths: tuple[str, ...]
    encoding: CardEncoding
    cards: tuple[CardFields, ...]
    extra_headers: tuple[str, ...] = ()
    account: tuple[str, ...] = ()
    amount: AmountField | None = None
    preflights: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]{0,63}", self.id):
            raise InvalidInput("a profile's id must be lower-case letters, digits and dashes")
        object.__setattr__(self, "origins", tuple(dict.fromkeys(map(destination_origin, self.origins))))
        object.__setattr__(self, "extra_headers", tuple(name.lower() for name in self.extra_headers))
        if problem := self._problem():
            raise InvalidInput(f"profile {self.id}: {problem}")

    def _problem(self) -> str | None:
        if not (self.origins and self.paths and self.cards):
            return "origins, paths and cards each need at least one entry"
        if not all(map(is_path, (*self.paths, *self.preflights))):
            return "write each path like /v1/tokens or /v1/orders/{id}/pay"
        if not all(card.is_whole for card in self.cards):
            return "number, month, year and cvc must name four different fields; expiry may stand for two"
        if self.amount and not set(self.amount.paths) <= set(self.paths):
            return "each of the amount's paths must be in paths"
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
        place = Destination.of(url)
        return place is not None and place.shop_at(self.origins) is not None and place.is_on(self.paths)

    def also_at(self, origin: str) -> "ProcessorProfile":
        """The same profile, with its paths allowed at one more origin."""
        return replace(self, origins=(*self.origins, origin))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "ProcessorProfile":
        fields = Fields(data)
        only_keys(fields, cls.__dataclass_fields__)
        if fields.text("encoding") not in tuple(CardEncoding):
            raise fields.error("encoding", "must be json, form or query")
        return cls(
            id=fields.text("id"),
            origins=fields.texts("origins"),
            paths=fields.texts("paths"),
            encoding=CardEncoding(fields.text("encoding")),
            cards=tuple(map(CardFields.read, fields.each("cards"))),
            amount=AmountField.read(fields.nested("amount")) if "amount" in fields else None,
            **{key: fields.texts(key) for key in ("extra_headers", "account", "preflights") if key in fields},
        )


_TABLES = tomllib.loads(files(__package__).joinpath("profiles.toml").read_text("utf-8"))
BUILTIN_PROFILES: Mapping[str, ProcessorProfile] = {
    name: ProcessorProfile.from_dict({**table, "id": name}) for name, table in _TABLES.items()
}


def profile_for(
    url: str, profiles: Iterable[ProcessorProfile] = tuple(BUILTIN_PROFILES.values())
) -> ProcessorProfile | None:
    """The first profile that allows this URL."""
    return next((profile for profile in profiles if profile.allows(url)), None)
