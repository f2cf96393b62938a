"""Builds a `Payment` from a caller's options."""

import hashlib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Protocol

from upay3food_domain.cards.issued_authorization import IssuedAuthorization
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.profiles import ProcessorProfile
from upay3food_domain.cards.wire import Relay
from upay3food_domain.checkout.events import RelayRefused, RequestFailed
from upay3food_domain.checkout.options import (
    OrderOptions,
    PaymentOptions,
    approval_within,
    optional_value,
    refuse_unknown,
    required_value,
)
from upay3food_domain.checkout.payment import DEFAULT_TIMEOUT, Payment
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.purchases.approver import Approver
from upay3food_domain.reading.quote import Proof

_SECONDS_PER_TRY = 25.0


class RelayWithPrecheck(Relay, Protocol):
    def refusal_of(self, transaction_id: str, injection_ref: str) -> str | None:
        """Why the relay would refuse every call for this injection, or None if it knows no reason."""


class OwnersRelay(RelayWithPrecheck, Approver, Protocol):
    """upay3food's own relay, which asks the owner as well as sending cards."""


class RelayFactory(Protocol):
    def __call__(self, url: str, *, api_key: str | None, read_timeout: float) -> OwnersRelay:
        """A client of the relay at `url`. With no `api_key`, it uses the key in the user's settings."""


@dataclass(frozen=True, kw_only=True)
class PaymentFactory:
    """Builds payments, and refuses options that could never work before any browser is started."""

    ledger: Ledger
    key_secret: Callable[[], bytes]
    usual_placeholder: Callable[[], str]
    relay_at: RelayFactory
    clock: Clock
    new_id: NewId
    platforms: tuple[Platform, ...]
    profiles: Mapping[str, ProcessorProfile]
    explain: Callable[[RequestFailed | RelayRefused], str]
    advice_on: Callable[[str], str]
    """Words the advice for a relay's refusal."""

    def by_card(self, options: PaymentOptions, issued: IssuedAuthorization | None) -> Payment:
        """One payment by card, under an authorization or with another relay's identifiers."""
        refuse_unknown(options, PaymentOptions.__optional_keys__)
        approval, timeout = approval_within(options, issued), options.get("timeout", DEFAULT_TIMEOUT)
        number = optional_value("placeholder", options, issued) or self.usual_placeholder()
        if options.get("dry_run"):
            placeholder = HeldPlaceholder(
                number, optional_value("injection_ref", options, issued) or "dry-run"
            )
            named = optional_value("profile_id", options, issued) or ""
            return self._payment(
                placeholder, approval=approval, timeout=timeout, profile_id=named, dry_run=True
            )
        # The agent may reach the relay at another address than the owner, so here the option wins.
        relay_url = options.get("relay_url") or required_value("relay_url", options, issued)
        placeholder = HeldPlaceholder(number, required_value("injection_ref", options, issued))
        transaction_id, retry = required_value("transaction_id", options, issued), options.get("retry", False)
        profile_id = required_value("profile_id", options, issued)
        read_timeout = _SECONDS_PER_TRY if retry else _longest_call(timeout)
        relay = self.relay_at(relay_url, api_key=options.get("api_key"), read_timeout=read_timeout)
        payment = self._payment(
            placeholder,
            transaction_id=transaction_id,
            profile_id=profile_id,
            relay=relay,
            approval=approval,
            forward_headers=issued.forward_headers if issued else (),
            timeout=timeout,
            logger=options.get("logger"),
            retry=retry,
        )
        if reason := relay.refusal_of(transaction_id, placeholder.injection_ref):
            raise InvalidInput("option.would_be_refused", reason=reason, advice=self.advice_on(reason))
        return payment

    def one_order(self, options: OrderOptions) -> Payment:
        """One order within limits, with no relay.

        Without a `purchase` name, equal limits name the same purchase.
        """
        refuse_unknown(options, OrderOptions.__optional_keys__)
        if not (approval := approval_within(options, None)).checks_total:
            raise InvalidInput("option.no_limit")
        named = options.get("purchase")
        name = _default_name(approval) if named is None else named
        return self._payment(
            None, approval=approval, name=name, timeout=options.get("timeout", DEFAULT_TIMEOUT)
        )

    def asking_the_owner(
        self, relay_url: str, *, api_key: str | None = None, timeout: float | None = None
    ) -> Payment:
        """Any number of purchases, each approved at the owner's relay."""
        timeout = DEFAULT_TIMEOUT if timeout is None else timeout
        relay = self.relay_at(relay_url, api_key=api_key, read_timeout=_longest_call(timeout))
        return self._payment(None, relay=relay, approver=relay, timeout=timeout)

    def _payment(self, placeholder: HeldPlaceholder | None, **terms: Any) -> Payment:
        return Payment(
            placeholder,
            ledger=self.ledger,
            # A dry run writes nothing, not even a secret.
            key_secret=self.new_id().encode() if terms.get("dry_run") else self.key_secret(),
            clock=self.clock,
            new_id=self.new_id,
            platforms=self.platforms,
            profiles=self.profiles,
            explain=self.explain,
            **terms,
        )


def _longest_call(timeout: float) -> float:
    """A request can join a call just before its timeout, and then waits for a whole timeout of its own."""
    return 2 * timeout + 30


def _default_name(approval: Approval) -> str:
    """A purchase's name, derived from its limits. Ledgers store it, so the formula must not change.

    `summed` and `itemised` give the same name, so that changing between them does not approve a second order.
    """
    limits = (approval.expected_total, approval.max_total)
    totals = [total and (total.cents, total.currency) for total in limits]
    grade = Proof.STATED if approval.min_proof is Proof.STATED else Proof.ITEMISED
    return hashlib.sha256(f"{totals} {approval.merchant} {grade.value}".encode()).hexdigest()[:12]
