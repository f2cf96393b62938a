"""What is said to a relay, what can come of it, and the port that carries it."""

import hashlib
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Protocol, TypeAlias

ALWAYS_FORWARDED = frozenset({"accept", "content-type", "shopify-identification-signature"})
MAX_HEADER_LENGTH = 8192


class RefusalReason(StrEnum):
    """The reasons that relays are known to give. A relay may give others, which are kept as sent."""

    ALREADY_RELAYED = "already_relayed"
    TOTAL_CHANGED = "total_changed"
    KEY_ROTATED = "key_rotated"
    CARD_REMOVED = "card_removed"
    UNKNOWN_INJECTION = "unknown_injection"
    INJECTION_EXPIRED = "injection_expired"
    PAYMENT_RELEASED = "payment_released"
    RELAY_IN_PROGRESS = "relay_in_progress"
    PAYMENT_NOT_AUTHORIZED = "payment_not_authorized"
    DESTINATION_NOT_ALLOWED = "destination_not_allowed"
    CARD_FIELDS_INVALID = "card_fields_invalid"
    MERCHANT_MISMATCH = "merchant_mismatch"
    PROVIDER_UNAVAILABLE = "provider_unavailable"
    NEEDS_NUMBER_TWICE = "needs_number_twice"
    NEEDS_COOKIES = "needs_cookies"
    ACCOUNT_CHANGED = "account_changed"
    MERCHANT_UNAVAILABLE = "merchant_unavailable"
    CARD_UNAVAILABLE = "card_unavailable"
    PAYMENTS_STOPPED = "payments_stopped"
    SAPIOM_ERROR = "sapiom_error"
    RELAYING_UNDER_OTHER_KEY = "relaying_under_other_key"
    STALE_GENERATION = "stale_generation"


def idempotency_key(method: str, url: str, body: str) -> str:
    """Names one exact request. It confirms guesses at the body, so it is as secret as the body."""
    return hashlib.sha256("\0".join((method, url, body)).encode("utf-8", "surrogatepass")).hexdigest()


def forwarded_headers(headers: Mapping[str, str], also: Iterable[str] = ()) -> dict[str, str]:
    """The headers that a relay may see. No profile can add the buyer's cookies or fetch metadata."""
    extra = {name.lower() for name in also}
    allowed = ALWAYS_FORWARDED | {n for n in extra if n != "cookie" and not n.startswith("sec-fetch-")}
    return {
        name.lower(): value
        for name, value in headers.items()
        if name.lower() in allowed and len(value) <= MAX_HEADER_LENGTH
    }


@dataclass(frozen=True, slots=True, kw_only=True)
class RelayRequest:
    """A paused request as a relay receives it. A request with no body has an empty one."""

    transaction_id: str
    injection_ref: str
    profile_id: str
    page_origin: str = field(repr=False)
    method: str = field(repr=False)
    url: str = field(repr=False)
    headers: Mapping[str, str] = field(repr=False)
    body: str = field(repr=False)

    @property
    def idempotency_key(self) -> str:
        return idempotency_key(self.method, self.url, self.body)


@dataclass(frozen=True, slots=True)
class Relayed:
    """The card went, and this is the processor's answer, which may well be a decline."""

    status: int
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    body: str = field(default="", repr=False)
    set_cookies: tuple[str, ...] = field(default=(), repr=False)


@dataclass(frozen=True, slots=True)
class Refused:
    """The relay did not send the card for this call. The last two are the relay's own, where it gave them."""

    reason: str
    retryable: bool | None = None
    request_id: str | None = None


@dataclass(frozen=True, slots=True)
class Unknown:
    """The relay does not know whether the processor got the card."""


@dataclass(frozen=True, slots=True)
class NotSent:
    """Provably no byte of the call left this machine. `cause` is for people, and holds no secret.

    A `lasting` failure would only happen again, so it is never retried.
    """

    cause: str = ""
    lasting: bool = field(default=False, compare=False)


@dataclass(frozen=True, slots=True)
class NoAnswer:
    """The call may have arrived, and no outcome came back. `cause` is for people, and holds no secret."""

    cause: str = ""
    lasting: bool = field(default=False, compare=False)


RelayAnswer: TypeAlias = Relayed | Refused | Unknown
RelayOutcome: TypeAlias = RelayAnswer | NotSent | NoAnswer


class Relay(Protocol):
    """Holds the real card, and calls the processor with it."""

    def send(self, request: RelayRequest) -> RelayOutcome:
        """Make one call, never a second. Every failure is an outcome, not an exception."""
