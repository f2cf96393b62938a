"""From a caller's options to the guard that they ask for."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from upay3food_domain.cards.issued_authorization import IssuedAuthorization
from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.wire import Relay
from upay3food_domain.checkout.options import (
    OrderOptions,
    PaymentOptions,
    agreed,
    approval_within,
    refuse_unknown,
    required,
)
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.money import Money
from upay3food_domain.paying.dry_run import DryRun
from upay3food_domain.paying.errands import Explain
from upay3food_domain.paying.guard import DEFAULT_TIMEOUT
from upay3food_domain.paying.order_gate import OrderGate
from upay3food_domain.paying.payment import Payment

_SECONDS_A_TRY = 25.0


class RelayThatForetells(Relay, Protocol):
    def refusal_of(self, transaction_id: str, injection_ref: str) -> str | None:
        """Why it would refuse every call for this injection, if it would and can tell."""


class RelayAt(Protocol):
    def __call__(self, url: str, *, api_key: str | None, read_timeout: float) -> RelayThatForetells:
        """With no `api_key`, the user's usual one."""


def longest_call(timeout: float) -> float:
    """A request that joins the only try at the last moment starts a whole deadline of its own."""
    return 2 * timeout + 30


@dataclass(frozen=True, kw_only=True)
class GuardFactory:
    """Refuses what could never go, before any browser is touched.

    A secret is asked for only by a guard that needs it. `advice_on` words a relay's refusal.
    """

    ledger: Ledger
    key_secret: Callable[[], bytes]
    usual_placeholder: Callable[[], str]
    relay_at: RelayAt
    clock: Clock
    new_id: NewId
    platforms: tuple[Platform, ...]
    explain: Explain
    advice_on: Callable[[str], str]

    def payment(self, options: PaymentOptions, issued: IssuedAuthorization | None) -> Payment | DryRun:
        refuse_unknown(options, PaymentOptions.__optional_keys__)
        approval, timeout = approval_within(options, issued), options.get("timeout", DEFAULT_TIMEOUT)
        number = agreed("placeholder", options, issued) or self.usual_placeholder()
        if options.get("dry_run"):
            return DryRun(
                HeldPlaceholder(number, agreed("injection_ref", options, issued) or "dry-run"),
                approval=approval,
                timeout=timeout,
                profile_id=agreed("profile_id", options, issued),
                platforms=self.platforms,
            )
        # The relay may have another address on this side of a network, so here the option wins.
        relay_url = options.get("relay_url") or required("relay_url", options, issued)
        placeholder = HeldPlaceholder(number, required("injection_ref", options, issued))
        transaction_id, retry = required("transaction_id", options, issued), options.get("retry", False)
        profile_id = required("profile_id", options, issued)
        read_timeout = _SECONDS_A_TRY if retry else longest_call(timeout)
        relay = self.relay_at(relay_url, api_key=options.get("api_key"), read_timeout=read_timeout)
        payment = Payment(
            placeholder,
            transaction_id=transaction_id,
            profile_id=profile_id,
            relay=relay,
            ledger=self.ledger,
            key_secret=self.key_secret(),
            clock=self.clock,
            new_id=self.new_id,
            approval=approval,
            forward_headers=issued.forward_headers if issued else (),
            timeout=timeout,
            logger=options.get("logger"),
            retry=retry,
            platforms=self.platforms,
            explain=self.explain,
        )
        if reason := relay.refusal_of(transaction_id, placeholder.injection_ref):
            raise InvalidInput(f"the relay would refuse this payment ({reason}). {self.advice_on(reason)}")
        return payment

    def order_gate(self, options: OrderOptions) -> OrderGate:
        refuse_unknown(options, OrderOptions.__optional_keys__)
        return OrderGate(
            approval_within(options, None),
            ledger=self.ledger,
            key_secret=self.key_secret(),
            clock=self.clock,
            new_id=self.new_id,
            purchase=options.get("purchase"),
            platforms=self.platforms,
            timeout=options.get("timeout", DEFAULT_TIMEOUT),
            explain=self.explain,
        )

    def closed_gate(self) -> OrderGate:
        """For where nobody can approve. A gate that has ended fails every order as `not_approved`."""
        gate = self.order_gate({"max_total": Money(1), "purchase": "no relay"})
        gate.finish()
        return gate
