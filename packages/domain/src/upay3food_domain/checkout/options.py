"""A caller's options, which can narrow what the owner authorized and never widen it."""

import logging
from collections.abc import Mapping
from typing import TypedDict, cast

from upay3food_domain.cards.issued_authorization import IssuedAuthorization
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.errors import InvalidInput
from upay3food_domain.message import Message
from upay3food_domain.money import Money
from upay3food_domain.reading.quote import Proof
from upay3food_domain.web.origins import merchant_origin


class Limits(TypedDict, total=False):
    """The options that limit what a payment may pay."""

    expect_total: Money | str | None
    max_total: Money | str | None
    currency: str | None
    merchant: str | None
    min_proof: Proof | str | None
    timeout: float


class OrderOptions(Limits, total=False):
    """The options of one order with no relay."""

    purchase: str | None


class PaymentOptions(Limits, total=False):
    """The options of one payment by card."""

    relay_url: str | None
    transaction_id: str | None
    injection_ref: str | None
    profile_id: str | None
    placeholder: str | None
    api_key: str | None
    retry: bool
    dry_run: bool
    logger: logging.Logger | None


def refuse_unknown(options: Mapping[str, object], known: frozenset[str]) -> None:
    """Raise TypeError for an unknown option, so that a misspelt limit is not taken for no limit."""
    if unknown := sorted(options.keys() - known):
        raise TypeError(f"a payment has no option called {unknown[0]!r}")


def approval_within(limits: Limits, issued: IssuedAuthorization | None) -> Approval:
    """The approval that the limits give. Raises InvalidInput if they exceed the authorization."""
    ceiling = issued.max_total if issued else None
    currency = limits.get("currency") or (ceiling.currency if ceiling else None)
    maximum = _amount(limits.get("max_total"), currency)
    if maximum and ceiling and not Approval(max_total=ceiling).allows_total(maximum):
        raise InvalidInput("option.above_authorization", total=maximum, ceiling=ceiling)
    typed = limits.get("merchant")
    merchant = None if typed is None else merchant_origin(typed)
    if issued and merchant not in (None, issued.merchant):
        raise InvalidInput("option.other_merchant", authorized=issued.merchant, given=merchant)
    return Approval(
        expected_total=_amount(limits.get("expect_total"), currency),
        max_total=maximum or ceiling,
        merchant=issued.merchant if issued else merchant,
        min_proof=cast(Proof, limits.get("min_proof") or Proof.SUMMED),
    )


def optional_value(
    name: str, options: Mapping[str, object], issued: IssuedAuthorization | None
) -> str | None:
    """A value from the options or from the authorization. If both have it, they must agree."""
    given, granted = options.get(name), getattr(issued, name, None)
    if given and granted and given != granted:
        raise InvalidInput("option.differs", option=Message(f"option.name.{name}"))
    return str(value) if (value := given or granted) else None


def required_value(name: str, options: Mapping[str, object], issued: IssuedAuthorization | None) -> str:
    if value := optional_value(name, options, issued):
        return value
    raise InvalidInput("option.missing", option=Message(f"option.name.{name}"), name=name)


def _amount(amount: object, currency: str | None) -> Money | None:
    if amount is None or isinstance(amount, Money):
        return amount
    if not isinstance(amount, str):
        raise InvalidInput("option.bare_number")
    return Money.parse(amount, currency=currency)
