"""Processor profiles: where a card may be sent, and in which fields."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from upay3food_domain.cards.destinations import Destination, destination_origin, is_path
from upay3food_domain.cards.profile_fields import AmountField, CardFields
from upay3food_domain.cards.wire import ALWAYS_FORWARDED
from upay3food_domain.errors import InvalidInput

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
            raise InvalidInput("profile.bad_id")
        object.__setattr__(self, "origins", tuple(dict.fromkeys(map(destination_origin, self.origins))))
        object.__setattr__(self, "extra_headers", tuple(name.lower() for name in self.extra_headers))
        if not (self.origins and self.paths and self.cards):
            raise InvalidInput("profile.empty_list")
        if not all(map(is_path, (*self.paths, *self.preflights))):
            raise InvalidInput("profile.bad_path")
        if self.amount and not set(self.amount.paths) <= set(self.paths):
            raise InvalidInput("profile.amount_path")
        for name in self.extra_headers:
            if not re.fullmatch(r"[a-z0-9-]+", name) or re.fullmatch(_NEVER_FORWARDED, name):
                raise InvalidInput("profile.header_not_forwarded", header=name)
        for place in self.account:
            if not re.fullmatch(r"(?:header:)?[^:]+", place):
                raise InvalidInput("profile.bad_account")
            if (name := place.removeprefix("header:")) != place and name.lower() not in self.forward_headers:
                raise InvalidInput("profile.account_header", header=name)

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


def profile_for(url: str, profiles: Iterable[ProcessorProfile]) -> ProcessorProfile | None:
    """The first profile that allows this URL."""
    return next((profile for profile in profiles if profile.allows(url)), None)
