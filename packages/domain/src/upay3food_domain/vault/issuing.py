"""Making placeholders and authorizations, sealed to the keys and the card that are in force."""

from random import Random

from upay3food_domain.cards.card import Card
from upay3food_domain.clock import Clock
from upay3food_domain.money import Money
from upay3food_domain.vault.authorization import Authorization
from upay3food_domain.vault.keys import RelayKeys
from upay3food_domain.vault.placeholders import brand_of, make_placeholder, placeholder_cvc

_STANDING = "standing"


class Issuer:
    """`standing` is the placeholder of every purchase, so one in a form is still good under the next."""

    def __init__(self, card: Card, keys: RelayKeys, clock: Clock, *, keep_bin: bool) -> None:
        card.ensure_current(clock().date())
        self.card, self._keys, self._clock = card, keys, clock
        # No more than a receipt shows, so that even the keys and the database together give no card.
        self.card_seal = keys.seal(
            "card", brand_of(card.number).name, str(len(card.number)), card.number[-4:]
        )
        self.standing = self.placeholder(_STANDING, keep_bin, Random(keys.seal(_STANDING, self.card_seal)))

    def placeholder(self, ref: str, keep_bin: bool, random: Random) -> Card:
        return make_placeholder(
            self.card,
            keep_bin=keep_bin,
            today=self._clock().date(),
            random=random,
            expiry_seed=self._keys.seal("expiry"),
            cvc_seed=self._keys.seal("cvc", ref),
        )

    def cvc_of(self, number: str, ref: str) -> str:
        """The CVC that was issued with a placeholder."""
        return placeholder_cvc(
            self.card, self._keys.seal("cvc", _STANDING if number == self.standing.number else ref)
        )

    def authorization(
        self, ref: str, profile_id: str, merchant: str, max_total: Money | None, placeholder: Card
    ) -> Authorization:
        """It has expired until it is given a later time."""
        now = self._clock()
        return Authorization(
            injection_ref=ref,
            transaction_id=ref,
            profile_id=profile_id,
            merchant=merchant,
            max_total=max_total,
            created_at=now,
            expires_at=now,
            placeholder_seal=self._keys.seal("placeholder", ref, placeholder.number),
            account_seal=None,
            keys_seal=self._keys.own_seal,
            card_seal=self.card_seal,
        )
