"""What both sides of the relay's purchases share: the store, the time, the keys and telling the owner."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from functools import cached_property

from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.message import Message
from upay3food_domain.purchases.controls import Controls
from upay3food_domain.purchases.expiry import as_of
from upay3food_domain.purchases.notifications import Notification, Topic, pending_topics
from upay3food_domain.purchases.purchase import APPROVED_FOR, ASKED_FOR, OPEN, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.rules import Rules, Spent
from upay3food_domain.purchases.store import PurchaseBook, PurchaseStore
from upay3food_domain.vault.keys import RelayKeys

MAX_OPEN = 1000
MAX_IN_DOUBT = 50
RECENT = timedelta(minutes=10)


class PurchaseRefused(InvalidInput):
    """The purchase's state, a limit or a flood rules this out. `reason` is a code for programs."""

    def __init__(self, reason: str, code: str, /, **figures: object) -> None:
        super().__init__(code, **figures)
        self.reason = reason


class NoSuchPurchase(PurchaseRefused):
    def __init__(self) -> None:
        super().__init__("no_such_purchase", "purchase.not_found")


@dataclass(frozen=True)
class Transaction:
    """The store at one moment. `controls` and `rules` are as it found them."""

    book: PurchaseBook
    now: datetime
    configured_keys: RelayKeys
    notifications: list[Notification] = field(default_factory=list)
    _recent: dict[str, list[Purchase]] = field(default_factory=dict)

    @cached_property
    def controls(self) -> Controls:
        return self.book.controls()

    @cached_property
    def rules(self) -> Rules:
        return self.book.rules()

    @cached_property
    def keys(self) -> RelayKeys:
        """An agent's key that she has replaced stays replaced, though a setting or a file still names it."""
        keys, replaced = self.configured_keys, self.controls.agent_keys
        return replace(keys, agent=replaced[-1]) if keys.agent in replaced else keys

    @cached_property
    def keys_seal(self) -> str:
        return self.keys.own_seal

    @property
    def today(self) -> date:
        return self.rules.today(self.now)

    def get(self, purchase_id: str) -> Purchase:
        if (found := self.book.find(purchase_id)) is None:
            raise NoSuchPurchase
        return self.current(found)

    def current(self, purchase: Purchase) -> Purchase:
        return as_of(purchase, self.now, self.keys_seal)

    def recent_at(self, merchant: str) -> list[Purchase]:
        """A shop's purchases that a waiting question could follow. Many questions share one read."""
        if merchant not in self._recent:
            found = self.book.changed_since(self.now - ASKED_FOR - APPROVED_FOR, merchant)
            self._recent[merchant] = list(map(self.current, found))
        return self._recent[merchant]

    def save(self, purchase: Purchase, picture: bytes | None = None) -> Purchase:
        """Its news is marked as told in the same write, so no other instance tells it again."""
        if topics := pending_topics(purchase, self.now):
            purchase = replace(purchase, told=(*purchase.told, *topics))
            self.notifications.append(Notification(topics[0], purchase, self.controls.language))
        self.book.put(purchase, picture)
        self._recent.clear()
        return purchase

    def unresolved_orders(self) -> list[Purchase]:
        return self.book.of_kind(Kind.UNAPPROVED_ORDER, MAX_IN_DOUBT, PurchaseState.UNKNOWN)

    def why_paused(self) -> Message | None:
        if self.controls.is_paused:
            return Message("relay.paused_by_owner")
        if self.unresolved_orders():
            return Message("relay.paused_by_order")
        return None

    def ensure_not_paused(self) -> None:
        if why := self.why_paused():
            raise PurchaseRefused("paused", why.code)

    def overdue(self) -> list[Purchase]:
        """Those that time alone has changed, or put in doubt."""
        kept = self.book.in_state(OPEN, MAX_OPEN) + self.book.unfinished(MAX_OPEN)
        pairs = ((each, self.current(each)) for each in kept)
        return [now for each, now in pairs if now != each or Topic.DOUBT in pending_topics(now, self.now)]

    def spent(self) -> Spent:
        days = (self.today, self.today.replace(day=1))
        return Spent(*(self.book.spent_since(day, self.rules.currency) for day in days))


@dataclass(frozen=True, slots=True)
class PurchaseRegister:
    """Runs each change to the purchases as one transaction.

    `tell` hears of a purchase's news once that is stored.
    """

    store: PurchaseStore
    clock: Clock
    keys: RelayKeys
    notify: Callable[[Notification], None] = lambda _: None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.store.reading() as book:
            yield Transaction(book, self.clock(), self.keys)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.store.writing() as book:
            yield (transaction := Transaction(book, self.clock(), self.keys))
        for notification in transaction.notifications:
            self.notify(notification)

    def revision(self) -> int:
        with self.store.reading() as book:
            return book.revision()

    def sweep(self) -> None:
        """Write down what time has done: free the limits, delete pictures and codes, tell of doubts."""
        with self.reading() as transaction:
            if not transaction.overdue():
                return
        with self.writing() as transaction:
            for purchase in transaction.overdue():
                transaction.save(purchase)
