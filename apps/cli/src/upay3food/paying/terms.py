"""From a caller's options, an authorization and the settings to the guard of one payment."""

import logging
import os
from collections.abc import Mapping
from typing import TypedDict, cast

from pydantic import SecretStr

from upay3food.containers.paying import PayingContainer
from upay3food.paying.authorization_file import Authorized
from upay3food.paying.refusals import advice_on
from upay3food.settings import Settings
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.paying.dry_run import DryRun
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT
from upay3food_domain.paying.matching import HeldPlaceholder
from upay3food_domain.paying.order_gate import OrderGate
from upay3food_domain.paying.origins import merchant_origin
from upay3food_domain.paying.payment import Payment
from upay3food_domain.paying.total_check import Approval
from upay3food_domain.reading.quote import Proof

_SECONDS_A_TRY = 25.0
_FLAGS = {
    "relay_url": "--relay",
    "transaction_id": "--transaction",
    "injection_ref": "--injection-ref",
    "profile_id": "--profile",
}


class Limits(TypedDict, total=False):
    expect_total: Money | str | None
    max_total: Money | str | None
    currency: str | None
    merchant: str | None
    min_proof: Proof | str | None
    timeout: float


class OrderTerms(Limits, total=False):
    """The options of one order with no relay. `upay3food guard --help` describes each."""

    purchase: str | None


class Terms(Limits, total=False):
    """The options of one payment. `upay3food pay --help` describes each."""

    authorization: Mapping[str, object] | str | os.PathLike[str] | None
    relay_url: str | None
    transaction_id: str | None
    injection_ref: str | None
    profile_id: str | None
    placeholder: str | None
    api_key: str | None
    retry: bool
    dry_run: bool
    logger: logging.Logger | None


def gate_for(terms: OrderTerms, container: PayingContainer) -> OrderGate:
    _refuse_unknown(terms, OrderTerms.__optional_keys__)
    gate: OrderGate = container.order_gate(
        _approval(terms, None), purchase=terms.get("purchase"), timeout=terms.get("timeout", DEFAULT_TIMEOUT)
    )
    return gate


def guard_for(terms: Terms, container: PayingContainer) -> Payment | DryRun:
    _refuse_unknown(terms, Terms.__optional_keys__)
    settings, source = container.settings(), terms.get("authorization")
    authorized = None if source is None else Authorized.read(source)
    approval, timeout = _approval(terms, authorized), terms.get("timeout", DEFAULT_TIMEOUT)
    number = _agreed("placeholder", terms, authorized) or _secret(settings.placeholder, "PLACEHOLDER")
    if terms.get("dry_run"):
        ref = _agreed("injection_ref", terms, authorized) or "dry-run"
        profile_id = _agreed("profile_id", terms, authorized)
        return DryRun(
            HeldPlaceholder(number, ref),
            approval=approval,
            timeout=timeout,
            profile_id=profile_id,
            platforms=container.platforms(),
        )
    # The relay may have another address on this side of a network, so that option outranks the authorization.
    relay_url = terms.get("relay_url") or _required("relay_url", terms, authorized)
    placeholder = HeldPlaceholder(number, _required("injection_ref", terms, authorized))
    transaction_id, retry = _required("transaction_id", terms, authorized), terms.get("retry", False)
    profile_id = _required("profile_id", terms, authorized)
    relay = container.relay(
        relay_url,
        api_key=terms.get("api_key") or agents_key(settings),
        # A request that joins the only try at the last moment starts a whole deadline of its own.
        read_timeout=_SECONDS_A_TRY if retry else 2 * timeout + 30,
    )
    payment: Payment = container.payment(
        placeholder,
        transaction_id=transaction_id,
        profile_id=profile_id,
        relay=relay,
        approval=approval,
        forward_headers=authorized.forward_headers if authorized else (),
        timeout=timeout,
        logger=terms.get("logger"),
        retry=retry,
    )
    if reason := relay.refusal_of(transaction_id, placeholder.injection_ref):
        raise InvalidInput(f"the relay would refuse this payment ({reason}). {advice_on(reason)}")
    return payment


def agents_key(settings: Settings) -> str:
    return _secret(settings.relay_api_key, "RELAY_API_KEY")


def _refuse_unknown(terms: Mapping[str, object], known: frozenset[str]) -> None:
    # A misspelt limit must not pass as no limit.
    if unknown := sorted(terms.keys() - known):
        raise TypeError(f"a payment has no option called {unknown[0]!r}")


def _approval(terms: Limits, authorized: Authorized | None) -> Approval:
    """The caller can narrow what the owner authorized, never widen it."""
    ceiling = authorized.max_total if authorized else None
    currency = terms.get("currency") or (ceiling.currency if ceiling else None)
    maximum = _amount(terms.get("max_total"), currency)
    if maximum and ceiling and not Approval(max_total=ceiling).allows_total(maximum):
        raise InvalidInput(f"{maximum} is not within the authorization's {ceiling}; ask the owner for more")
    typed = terms.get("merchant")
    merchant = None if typed is None else merchant_origin(typed)
    if authorized and merchant not in (None, authorized.merchant):
        raise InvalidInput(f"the authorization is for {authorized.merchant}, not {merchant}; ask for another")
    return Approval(
        expected_total=_amount(terms.get("expect_total"), currency),
        max_total=maximum or ceiling,
        merchant=authorized.merchant if authorized else merchant,
        min_proof=cast(Proof, terms.get("min_proof") or Proof.ITEMISED),
    )


def _amount(amount: object, currency: str | None) -> Money | None:
    if amount is None or isinstance(amount, Money):
        return amount
    if not isinstance(amount, str):
        raise InvalidInput('an amount is a Money or a string such as "32,98"; a bare number could mean cents')
    return Money.parse(amount, currency=currency)


def _agreed(name: str, terms: Mapping[str, object], authorized: Authorized | None) -> str | None:
    given, granted = terms.get(name), getattr(authorized, name, None)
    if given and granted and given != granted:
        raise InvalidInput(f"{_FLAGS.get(name, name)} differs from the authorization's; leave it out")
    return str(value) if (value := given or granted) else None


def _required(name: str, terms: Terms, authorized: Authorized | None) -> str:
    if value := _agreed(name, terms, authorized):
        return value
    raise InvalidInput(f"{_FLAGS[name]} ({name} in Python) is missing; give it, or give an authorization")


def _secret(value: SecretStr | None, name: str) -> str:
    if value is None:
        raise InvalidInput(f"UPAY3FOOD_{name} is not set; set it to the value that the relay gave")
    return value.get_secret_value()
