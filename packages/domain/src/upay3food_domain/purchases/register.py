"""What both sides of the relay's purchases share: the store, the time, and approving within the limits."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from upay3food_domain.clock import Clock
from upay3food_domain.errors import InvalidInput
from upay3food_domain.purchases.purchase import OPEN, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.rules import Spent
from upay3food_domain.purchases.store import PurchaseBook, PurchaseStore
from upay3food_domain.sent import CardSent

MAX_OPEN = 1000
MAX_IN_DOUBT = 50
LIMITS = {"over_day_limit": "the day's limit", "over_month_limit": "the month's limit"}
LATELY = timedelta(minutes=10)


class PurchaseRefused(InvalidInput):
    """The purchase's state, a limit or a flood rules this out. `reason` is a code for programs."""

    def __init__(self, reason: str, message: str) -> None:
        super().__init__(message)
        self.reason = reason


@dataclass(frozen=True, slots=True)
class Transaction:
    """The store at one moment, with the rules that read several purchases at once."""

    book: PurchaseBook
    now: datetime
    keys_seal: str

    @property
    def today(self) -> date:
        return self.book.rules().today(self.now)

    def get(self, purchase_id: str) -> Purchase:
        if (found := self.book.find(purchase_id)) is None:
            raise PurchaseRefused("no_such_purchase", "the relay has no purchase with that id")
        return self.current(found)

    def current(self, purchase: Purchase) -> Purchase:
        return purchase.lapsed(self.now, self.keys_seal)

    def keep(self, purchase: Purchase) -> Purchase:
        self.book.put(purchase)
        return purchase

    def unresolved_orders(self) -> list[Purchase]:
        return self.book.of_kind(Kind.UNAPPROVED_ORDER, MAX_IN_DOUBT, PurchaseState.UNKNOWN)

    def ensure_not_paused(self) -> None:
        if self.unresolved_orders():
            raise PurchaseRefused("paused", "an order went with no approval; the owner must resolve it first")

    def overdue(self) -> list[Purchase]:
        return [now for kept in self.book.in_state(OPEN, MAX_OPEN) if (now := self.current(kept)) != kept]

    def spent(self) -> Spent:
        rules = self.book.rules()
        today = rules.today(self.now)
        return Spent(*(self.book.spent_since(day, rules.currency) for day in (today, today.replace(day=1))))

    def limits_passed(self, purchase: Purchase) -> list[str]:
        """An approval that this one would replace is not counted against it."""
        if purchase.total is None:
            return []
        rules, spent, old = self.book.rules(), self.spent(), self._replaced_by(purchase)
        if old and old.counted and old.counted_on and old.counted.currency == rules.currency:
            today, cents = rules.today(self.now), old.counted.cents
            spent = Spent(
                spent.day_cents - cents * (old.counted_on >= today),
                spent.month_cents - cents * (old.counted_on >= today.replace(day=1)),
            )
        return list(rules.limits_passed(purchase.total, spent))

    def ensure_within_limits(self, purchase: Purchase) -> None:
        if passed := self.limits_passed(purchase):
            raise PurchaseRefused(passed[0], f"it would pass {LIMITS[passed[0]]}; raise that first")

    def approve(self, purchase: Purchase, by: str) -> Purchase:
        """The same basket is never approved twice over: its earlier, unused questions are withdrawn."""
        if old := self._replaced_by(purchase):
            self.keep(old.closed(PurchaseState.CANCELLED, self.now))
        elif (
            (old := self._same_basket_before(purchase))
            and old.order is CardSent.NO
            and old.is_in_force(self.now)
        ):
            # Its card has gone, so it stays counted; but its order is now this approval's.
            self.keep(replace(old, expires_at=self.now))
        for outdated in self._still_asked_before(purchase):
            self.keep(outdated.closed(PurchaseState.CANCELLED, self.now))
        if address := purchase.question.terms.address_digest:
            self.book.add_address(address)
        return self.keep(self.pin_account(purchase).approved(by, self.now, self.today, self.keys_seal))

    def pin_account(self, purchase: Purchase) -> Purchase:
        if purchase.new_account is None:
            return purchase
        self.book.pin(purchase.question.merchant, purchase.new_account.digest)
        return self.keep(replace(purchase, new_account=None))

    def _replaced_by(self, purchase: Purchase) -> Purchase | None:
        old = self._same_basket_before(purchase)
        return old if old and old.state in OPEN else None

    def _still_asked_before(self, purchase: Purchase) -> list[Purchase]:
        asked = map(self.current, self.book.in_state([PurchaseState.ASKED], MAX_OPEN))
        earlier = (one for one in asked if one.state in OPEN and one.asked_at < purchase.asked_at)
        return [one for one in earlier if one.question.is_same_basket(purchase.question)]

    def _same_basket_before(self, purchase: Purchase) -> Purchase | None:
        old = self.get(purchase.earlier_id) if purchase.earlier_id else None
        return old if old and _may_be_same_basket(old, purchase) else None


def _may_be_same_basket(old: Purchase, new: Purchase) -> bool:
    """Of two at one shop. An unread page does not say what is in its basket."""
    return None in (old.question.total, new.question.total) or old.question.is_same_basket(new.question)


@dataclass(frozen=True, slots=True)
class PurchaseRegister:
    """`tell` hears, once it is stored, of a purchase that needs the owner or has news for her."""

    store: PurchaseStore
    clock: Clock
    keys_seal: str
    tell: Callable[[Purchase], None] = lambda _: None

    @contextmanager
    def reading(self) -> Iterator[Transaction]:
        with self.store.reading() as book:
            yield Transaction(book, self.clock(), self.keys_seal)

    @contextmanager
    def writing(self) -> Iterator[Transaction]:
        with self.store.writing() as book:
            yield Transaction(book, self.clock(), self.keys_seal)

    def revision(self) -> int:
        with self.store.reading() as book:
            return book.revision()

    def sweep(self) -> None:
        """Write down what has expired, which frees its part of the limits and deletes its picture."""
        with self.reading() as transaction:
            if not transaction.overdue():
                return
        with self.writing() as transaction:
            for purchase in transaction.overdue():
                transaction.keep(purchase)
