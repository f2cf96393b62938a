"""The card: its placeholders, putting it into a request, and masking it in the answer."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from random import Random

from upay3food_domain.cards.brands import brand_of
from upay3food_domain.cards.card import Card
from upay3food_domain.cards.profiles import ProcessorProfile, profile_for
from upay3food_domain.cards.wire import RefusalReason, Relayed, RelayRequest
from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.vault.admission import refuse_preflight, unknown_destination
from upay3food_domain.vault.authorization import Authorization
from upay3food_domain.vault.keys import RelayKeys
from upay3food_domain.vault.masking import masked
from upay3food_domain.vault.placeholders import make_placeholder, placeholder_cvc
from upay3food_domain.vault.processor import ProcessorRequest
from upay3food_domain.vault.refusal import InvalidCardFields, Refusal
from upay3food_domain.vault.substitution import CardForm

_SHARED = "standing"
"""Seeds the placeholder that purchases share. Changing it would change that placeholder."""


@dataclass(frozen=True, slots=True)
class FilledRequest:
    """A request with the real card in it, and the shop's `accounts` that it names."""

    request: ProcessorRequest
    profile: ProcessorProfile
    accounts: set[str] = field(repr=False)


class Vault:
    """Holds the card, if any. Purchases share `placeholder`, so one in a form is good under the next."""

    def __init__(
        self,
        *,
        card: Card | None,
        keys: RelayKeys,
        profiles: Iterable[ProcessorProfile],
        clock: Clock,
        random: Random,
        keep_bin: bool = False,
    ) -> None:
        self._card, self._keys, self._clock, self._random = card, keys, clock, random
        self.profiles = {profile.id: profile for profile in profiles}
        self.card_seal = ""
        self.placeholder: Card | None = None
        if card:
            card.ensure_current(clock().date())
            # No more than a receipt shows, so that even the keys and the database together give no card.
            brand, length = brand_of(card.number).name, str(len(card.number))
            self.card_seal = keys.seal("card", brand, length, card.number[-4:])
            seeded = Random(keys.seal(_SHARED, self.card_seal))
            self.placeholder = self._placeholder(card, _SHARED, keep_bin, seeded)

    def issue(
        self, ref: str, transaction_id: str, profile_id: str, account: str | None, *, keep_bin: bool
    ) -> tuple[Authorization, Card]:
        """An authorization and its placeholder, which is stored nowhere."""
        if self._card is None:
            raise InvalidInput("authorization.no_card")
        self._card.ensure_current(self._clock().date())
        if (profile := self.profiles.get(profile_id)) is None:
            raise InvalidInput("profile.unknown", known=", ".join(self.profiles))
        if account is not None and not account.strip():
            raise InvalidInput("authorization.empty_account")
        if account is not None and not profile.account:
            raise InvalidInput("authorization.no_account_field", profile=profile.id)
        placeholder = self._placeholder(self._card, ref, keep_bin, self._random)
        # This compiles the profile's patterns, which would otherwise keep a page waiting.
        self.mask(Relayed(200), profile)
        return Authorization(
            transaction_id=transaction_id,
            profile_id=profile_id,
            placeholder_seal=self._keys.seal("placeholder", ref, placeholder.number),
            account_seal=None if account is None else self._keys.seal("account", ref, account.strip()),
            card_seal=self.card_seal,
        ), placeholder

    def fill(
        self, request: RelayRequest, merchant: str, most: Money | None, authorization: Authorization | None
    ) -> FilledRequest:
        """Or a Refusal. With no authorization, the destination picks the profile."""
        if self._card is None or self.placeholder is None:
            raise Refusal(RefusalReason.CARD_UNAVAILABLE, "vault.no_card")
        profile = self._profile_of(request, authorization) if authorization else self._profile_at(request)
        if request.page_origin != merchant:
            raise Refusal(RefusalReason.MERCHANT_MISMATCH, "vault.other_merchant")
        form = CardForm(request, profile)
        if authorization:
            self._ensure_sealed(form, request.injection_ref, authorization)
        elif form.typed_number != self.placeholder.number:
            raise InvalidCardFields("vault.not_the_placeholder")
        form.ensure_within(most)
        seed = self._keys.seal("cvc", request.injection_ref if authorization else _SHARED)
        return FilledRequest(
            form.filled_with(self._card, placeholder_cvc(self._card, seed)), profile, form.accounts()
        )

    def mask(self, answer: Relayed, profile: ProcessorProfile) -> Relayed:
        assert self._card
        return masked(answer, self._card, profile)

    def _placeholder(self, card: Card, ref: str, keep_bin: bool, random: Random) -> Card:
        return make_placeholder(
            card,
            keep_bin=keep_bin,
            today=self._clock().date(),
            random=random,
            expiry_seed=self._keys.seal("expiry"),
            cvc_seed=self._keys.seal("cvc", ref),
        )

    def _profile_at(self, request: RelayRequest) -> ProcessorProfile:
        if profile := profile_for(request.url, self.profiles.values()):
            return profile
        for each in self.profiles.values():
            refuse_preflight(request, each)
        raise unknown_destination(request)

    def _profile_of(self, request: RelayRequest, authorization: Authorization) -> ProcessorProfile:
        if request.profile_id != authorization.profile_id:
            raise Refusal(RefusalReason.PAYMENT_NOT_AUTHORIZED, "vault.other_profile")
        if request.profile_id not in self.profiles:
            raise Refusal(RefusalReason.DESTINATION_NOT_ALLOWED, "vault.profile_gone")
        return self.profiles[request.profile_id]

    def _ensure_sealed(self, form: CardForm, ref: str, authorization: Authorization) -> None:
        if self._keys.seal("placeholder", ref, form.typed_number) != authorization.placeholder_seal:
            raise InvalidCardFields("vault.not_its_placeholder")
        named = {self._keys.seal("account", ref, account) for account in form.accounts()}
        if authorization.account_seal is not None and named != {authorization.account_seal}:
            raise Refusal(RefusalReason.MERCHANT_MISMATCH, "vault.account_not_pinned")
