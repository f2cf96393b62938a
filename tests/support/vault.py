"""The relay's rules with no network: a clock that a test moves, and a processor that only takes notes."""

import itertools
from datetime import UTC, datetime, timedelta
from random import Random

from support.card_requests import CARD, MERCHANT, card_request
from upay3food_domain.cards.card import Card
from upay3food_domain.cards.profiles import BUILTIN_PROFILES
from upay3food_domain.cards.wire import Relayed
from upay3food_domain.money import Money
from upay3food_domain.testing.authorizations import InMemoryAuthorizationStore
from upay3food_domain.vault.keys import RelayKeys, key_hash
from upay3food_domain.vault.single_use import SingleUse
from upay3food_domain.vault.vault import Vault

TOKEN = Relayed(200, {"content-type": "application/json"}, '{"id": "tok_1"}')


class VaultRig:
    """`received` is what the processor got. `answer` gives its outcome, and may be replaced."""

    def __init__(self, **options):
        self.now = datetime(2026, 3, 1, 12, tzinfo=UTC)
        self.store = InMemoryAuthorizationStore()
        self.received = []
        self.answer = lambda: TOKEN
        self.while_asleep = lambda: None
        self._ids = map(str, itertools.count())
        self.restart(**options)

    def restart(self, *, card=CARD, agent="agent", owner="owner", profiles=None):
        """Start another instance on the same store."""
        shared = {"store": self.store, "clock": lambda: self.now, "new_id": self._ids.__next__}
        self.vault = Vault(
            card=card and Card.from_dict(card),
            keys=RelayKeys(key_hash(agent), key_hash(owner)),
            profiles=profiles or BUILTIN_PROFILES.values(),
            random=Random(1),
            **shared,
        )
        self.relay = SingleUse(vault=self.vault, processor=self, sleep=self._sleep, **shared)

    def authorize(self, profile_id="shopify-card-vault", **terms):
        terms = {"merchant": MERCHANT, "max_total": Money(5000), **terms}
        self.granted = self.vault.authorize(profile_id=profile_id, **terms).to_dict()
        self.placeholder = self.granted["placeholder"]["number"]
        return self.granted

    def request(self, **changes):
        return card_request(self.granted, BUILTIN_PROFILES[self.granted["profile_id"]].origins[0], **changes)

    def send(self, request=None):
        return self.relay.relay(request or self.request()).answer

    def call(self, request):
        self.received.append(request)
        return self.answer()

    def _sleep(self, seconds):
        self.now += timedelta(seconds=seconds)
        self.while_asleep()
