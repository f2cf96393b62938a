"""The card, and the owner's side of it: authorize, cancel and list."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta
from random import Random

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.profiles import ProcessorProfile, profile_for
from upay3food_domain.cards.wire import RefusalReason, Relayed, RelayRequest
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput, StorageError
from upay3food_domain.money import Money
from upay3food_domain.vault.admission import refuse_preflight, stray
from upay3food_domain.vault.authorization import Authorization, AuthorizationState, AuthorizationStore
from upay3food_domain.vault.grant import Grant
from upay3food_domain.vault.issuing import Issuer
from upay3food_domain.vault.keys import RelayKeys
from upay3food_domain.vault.masking import masked
from upay3food_domain.vault.processor import ProcessorRequest
from upay3food_domain.vault.refusal import Refusal, invalid_fields
from upay3food_domain.vault.substitution import CardForm
from upay3food_domain.web.origins import merchant_origin

DEFAULT_LIFETIME = timedelta(minutes=15)
MAX_LIFETIME = timedelta(hours=24)

_TOO_LATE_TO_CANCEL = {
    AuthorizationState.SENDING: "the card is on its way; `relay list` will show whether it arrived",
    AuthorizationState.RELAYED: "the card has already gone; ask the shop to cancel the order",
    AuthorizationState.UNKNOWN: "the card may have gone; check with the shop",
}


class TooLateToCancel(InvalidInput):
    """The authorization has been used."""


class Vault:
    """Holds the card, if any, and lets it out only inside a request that an authorization covers."""

    def __init__(
        self,
        *,
        card: Card | None,
        keys: RelayKeys,
        profiles: Iterable[ProcessorProfile],
        store: AuthorizationStore,
        clock: Clock,
        new_id: NewId,
        random: Random,
        keep_bin: bool = False,
    ) -> None:
        self._keys, self._store = keys, store
        self._clock, self._new_id, self._random = clock, new_id, random
        self._profiles = {profile.id: profile for profile in profiles}
        self._keys_seal = keys.own_seal
        self._issuer = None if card is None else Issuer(card, keys, clock, keep_bin=keep_bin)
        self._card_seal = self._issuer.card_seal if self._issuer else ""
        self.placeholder = self._issuer.standing if self._issuer else None

    @property
    def profiles(self) -> tuple[ProcessorProfile, ...]:
        return tuple(self._profiles.values())

    def authorize(
        self,
        *,
        profile_id: str,
        merchant: str,
        max_total: Money | None,
        account: str | None = None,
        keep_bin: bool = False,
        lifetime: timedelta = DEFAULT_LIFETIME,
    ) -> Grant:
        """Allow one disclosure. A `max_total` of None waives the total check."""
        if (issuer := self._issuer) is None:
            raise InvalidInput("the relay holds no card; start it without --no-card")
        issuer.card.ensure_current(self._clock().date())
        if (profile := self._profiles.get(profile_id)) is None:
            raise InvalidInput(f"the relay has no such profile; use one of {', '.join(self._profiles)}")
        if max_total is not None and not 0 < max_total.cents < 10**15:
            raise InvalidInput(
                "the maximum total must be more than zero, and an amount that a shop could ask"
            )
        if not timedelta(0) < lifetime <= MAX_LIFETIME:
            raise InvalidInput("an authorization must last more than no time and at most 24 hours")
        if account is not None and not account.strip():
            raise InvalidInput("the account is empty; give the shop's public key, or leave it out")
        if account is not None and not profile.account:
            raise InvalidInput(f"profile {profile.id} names no account field, so none can be pinned")
        ref = f"inj_{self._new_id()}"
        placeholder = issuer.placeholder(ref, keep_bin, self._random)
        authorization = issuer.authorization(
            ref, profile.id, merchant_origin(merchant), max_total, placeholder
        )
        authorization = replace(
            authorization,
            transaction_id=f"txn_{self._new_id()}",
            expires_at=authorization.created_at + lifetime,
            account_seal=None if account is None else self._keys.seal("account", ref, account.strip()),
        )
        self._store.add(authorization)
        # This compiles the profile's patterns, which would otherwise keep a page waiting.
        self.mask(Relayed(200), authorization)
        return Grant(authorization, profile, placeholder)

    def draft(
        self, request: RelayRequest, merchant: str, max_total: Money | None, until: datetime
    ) -> tuple[Authorization, set[str]]:
        """The authorization that would cover a purchase's request, and the accounts named. Or a Refusal."""
        if (issuer := self._issuer) is None:
            raise Refusal(RefusalReason.CARD_UNAVAILABLE, "the relay holds no card")
        if (profile := profile_for(request.url, self.profiles)) is None:
            for each in self.profiles:
                refuse_preflight(request, each)
            raise stray(request, "the address is no profile's")
        draft = issuer.authorization(request.injection_ref, profile.id, merchant, max_total, issuer.standing)
        self.fill(replace(request, profile_id=profile.id), draft)
        return replace(draft, expires_at=until), CardForm(request, profile).accounts()

    def adopt(self, draft: Authorization) -> None:
        """Keep a draft, unless the authorization of that reference has been used."""
        ref, is_open = draft.injection_ref, AuthorizationState.OPEN
        if self._store.change(ref, lambda kept: draft if kept.state is is_open else kept) is None:
            try:
                self._store.add(draft)
            except StorageError:
                if self._store.find(ref) is None:
                    raise

    def cancel(self, injection_ref: str) -> Authorization | None:
        """Withdraw an unused authorization. None if there is none of that reference."""
        after = self._store.change(injection_ref, lambda before: before.cancelled(self._clock()))
        if after is not None and after.state in _TOO_LATE_TO_CANCEL:
            raise TooLateToCancel(f"too late to cancel: {_TOO_LATE_TO_CANCEL[after.state]}")
        return after

    def newest(self, limit: int) -> list[Authorization]:
        return self._store.newest(limit)

    def refusal_of(self, transaction_id: str, injection_ref: str) -> RefusalReason | None:
        """Why no request could use an unused authorization. A used one still answers its own repeats."""
        found = self._store.find(injection_ref)
        if found is None or found.transaction_id != transaction_id:
            return RefusalReason.UNKNOWN_INJECTION
        if found.state is not AuthorizationState.OPEN:
            return RefusalReason.PAYMENT_RELEASED if found.state is AuthorizationState.CANCELLED else None
        if not found.is_usable(self._clock()):
            return RefusalReason.INJECTION_EXPIRED
        if found.keys_seal != self._keys_seal:
            return RefusalReason.KEY_ROTATED
        return None if found.card_seal == self._card_seal else RefusalReason.CARD_REMOVED

    def fill(self, request: RelayRequest, authorization: Authorization) -> ProcessorRequest:
        """The request with the real card in it, or a Refusal if the authorization does not cover it."""
        profile = self._profile_of(request, authorization)
        if request.page_origin != authorization.merchant:
            raise Refusal(RefusalReason.MERCHANT_MISMATCH, "the page is not the authorized merchant's")
        form, ref = CardForm(request, profile), authorization.injection_ref
        if self._keys.seal("placeholder", ref, form.typed_number) != authorization.placeholder_seal:
            raise invalid_fields("the card number is not this authorization's placeholder")
        if authorization.account_seal is not None:
            named = {self._keys.seal("account", ref, account) for account in form.accounts()}
            if named != {authorization.account_seal}:
                raise Refusal(RefusalReason.MERCHANT_MISMATCH, "the processor account is not the pinned one")
        form.ensure_within(authorization.max_total)
        assert self._issuer
        return form.filled_with(self._issuer.card, self._issuer.cvc_of(form.typed_number, ref))

    def mask(self, answer: Relayed, authorization: Authorization) -> Relayed:
        assert self._issuer
        return masked(answer, self._issuer.card, self._profiles[authorization.profile_id])

    def _profile_of(self, request: RelayRequest, authorization: Authorization) -> ProcessorProfile:
        if authorization.keys_seal != self._keys_seal:
            raise Refusal(RefusalReason.KEY_ROTATED, "a key has changed since it was authorized")
        if authorization.card_seal != self._card_seal:
            raise Refusal(RefusalReason.CARD_REMOVED, "the relay now holds another card")
        if request.profile_id != authorization.profile_id:
            raise Refusal(RefusalReason.PAYMENT_NOT_AUTHORIZED, "it was authorized for another profile")
        if request.profile_id not in self._profiles:
            raise Refusal(RefusalReason.DESTINATION_NOT_ALLOWED, "the relay no longer has its profile")
        return self._profiles[request.profile_id]
