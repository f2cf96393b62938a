"""The relay's rules with no network: a clock that a test moves, and a processor that only takes notes."""

import itertools
from datetime import UTC, datetime, timedelta
from random import Random

from support.card_requests import CARD, MERCHANT, card_request
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.money import Money
from upay3food_domain.purchases.authorizations import Authorizations, AuthorizationTerms
from upay3food_domain.purchases.card_calls import CardCalls
from upay3food_domain.purchases.register import PurchaseRegister
from upay3food_domain.testing.purchases import InMemoryPurchaseStore
from upay3food_domain.vault.keys import RelayKeys, key_hash
from upay3food_domain.vault.vault import Vault
from upay3food_files.profiles import BUILTIN_PROFILES, profiles_from
from upay3food_relay.card_input import card_from
from upay3food_relay.card_sender import CardSender

TOKEN = Relayed(200, {"content-type": "application/json"}, '{"id": "tok_1"}')


class VaultRig:
    """`received` is what the processor got. `answer` gives its outcome, and may be replaced.

    `told` is what the owner's phone would hear of, and `news` what it would say.
    """

    def __init__(self, **options):
        self.now = datetime(2026, 3, 1, 12, tzinfo=UTC)
        self.purchases, self.told, self.news = InMemoryPurchaseStore(), [], []
        self.received = []
        self.answer = lambda: TOKEN
        self.while_asleep = lambda: None
        self._ids = map(str, itertools.count())
        self.restart(**options)

    def restart(self, *, card=CARD, agent="agent", owner="owner", profiles=None):
        """Start another instance on the same store."""
        keys, clock, new_id = (
            RelayKeys(key_hash(agent), key_hash(owner)),
            lambda: self.now,
            self._ids.__next__,
        )
        self.vault = Vault(
            card=card and card_from(card),
            keys=keys,
            profiles=profiles or BUILTIN_PROFILES.values(),
            random=Random(1),
            clock=clock,
        )
        self.register = PurchaseRegister(self.purchases, clock, keys, self._tell)
        self.authorizing = Authorizations(self.register, self.vault, new_id)
        calls = CardCalls(self.register, self.vault)
        self.cards = CardSender(
            calls=calls, vault=self.vault, processor=self, clock=clock, new_id=new_id, sleep=self._sleep
        )

    def authorize(self, profile_id="shopify-card-vault", **terms):
        terms = {"merchant": MERCHANT, "max_total": Money(5000), **terms}
        self.granted = self.authorizing.authorize(AuthorizationTerms(profile_id=profile_id, **terms))
        self.placeholder = self.granted["placeholder"]["number"]
        return self.granted

    def request(self, **changes):
        return card_request(self.granted, BUILTIN_PROFILES[self.granted["profile_id"]].origins[0], **changes)

    def send(self, request=None):
        return self.cards.send(request or self.request())

    def authorization_state(self):
        return next(
            each["state"]
            for each in self.authorizing.newest(1000)
            if each["injection_ref"] == self.granted["injection_ref"]
        )

    def call(self, request):
        self.received.append(request)
        return self.answer()

    def _tell(self, notification):
        self.told.append(notification.purchase)
        self.news.append(notification.topic)

    def _sleep(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.while_asleep()


def profile_from(table):
    return profiles_from({table["id"]: table})[table["id"]]
