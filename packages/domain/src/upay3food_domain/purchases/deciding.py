"""What the owner can do: see purchases, approve, deny, settle a doubt, and set the rules."""

from dataclasses import dataclass, replace
from datetime import datetime

from upay3food_domain.currencies import CODES
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import OPEN, SPENT, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.question import MAX_CENTS
from upay3food_domain.purchases.register import (
    LIMITS,
    MAX_IN_DOUBT,
    MAX_OPEN,
    PurchaseRefused,
    PurchaseRegister,
    Transaction,
)
from upay3food_domain.purchases.rules import Rules, Spent


@dataclass(frozen=True, slots=True)
class Overview:
    """`purchases` are all that need the owner, and the newest of the rest. They follow the `earlier`."""

    revision: int
    now: datetime
    purchases: list[Purchase]
    earlier: list[Purchase]
    has_more: bool
    rules: Rules
    spent: Spent


class Deciding:
    def __init__(self, register: PurchaseRegister) -> None:
        self._register = register

    def overview(self, limit: int) -> Overview:
        with self._register.reading() as transaction:
            book = transaction.book
            # Read first, so that a change made meanwhile is shown again rather than missed.
            revision = book.revision()
            newest = book.newest(limit + 1)
            found = book.in_state(OPEN, MAX_OPEN) + book.in_state([PurchaseState.UNKNOWN], MAX_IN_DOUBT)
            listed = {each.id: _as_it_stands(transaction, each) for each in (*newest[:limit], *found)}
            purchases = sorted(listed.values(), key=lambda each: (each.asked_at, each.id), reverse=True)
            followed = {each.earlier_id for each in purchases if each.state is PurchaseState.ASKED}
            earlier = [listed.get(name) or transaction.get(name) for name in followed if name]
            has_more = len(newest) > limit
            return Overview(
                revision, transaction.now, purchases, earlier, has_more, book.rules(), transaction.spent()
            )

    def newest(self, limit: int, before: str | None = None) -> list[Purchase]:
        with self._register.reading() as transaction:
            found = transaction.book.newest(limit, transaction.get(before) if before else None)
            return [_as_it_stands(transaction, each) for each in found]

    def picture(self, purchase_id: str) -> bytes | None:
        with self._register.reading() as transaction:
            return transaction.book.picture(purchase_id) if transaction.get(purchase_id).has_picture else None

    def approve(self, purchase_id: str, account: str | None = None, total: Money | None = None) -> Purchase:
        """`total` is the most that she allows, which an unread question needs.

        A changed account is approved only by its digest, so never by an answer to the first question.
        """
        self._register.sweep()
        with self._register.writing() as transaction:
            purchase = transaction.get(purchase_id)
            _ensure(purchase, "approved", PurchaseState.ASKED, *SPENT)
            if purchase.kind is not Kind.QUESTION:
                raise PurchaseRefused("too_late", "it is no question, so it cannot be approved")
            if purchase.new_account and purchase.new_account.digest != account:
                raise PurchaseRefused("account_changed", "the shop's account at its processor has changed")
            purchase = _with_ceiling(purchase, total)
            if purchase.state in SPENT:
                return transaction.pin_account(purchase)
            transaction.ensure_within_limits(purchase)
            return transaction.approve(purchase, "owner")

    def deny(self, purchase_id: str) -> Purchase:
        """Also takes back an approval that has not been used."""
        with self._register.writing() as transaction:
            if (purchase := transaction.get(purchase_id)).state is PurchaseState.DENIED:
                return purchase
            _ensure(purchase, "denied", *OPEN)
            return transaction.keep(purchase.closed(PurchaseState.DENIED, transaction.now))

    def resolve(self, purchase_id: str, *, paid: bool) -> Purchase:
        """Say what the shop says. Either way nothing more goes under this approval."""
        with self._register.writing() as transaction:
            purchase = transaction.get(purchase_id)
            _ensure(purchase, "resolved", PurchaseState.UNKNOWN, PurchaseState.ORDERED)
            state = PurchaseState.ORDERED if paid else PurchaseState.CANCELLED
            return transaction.keep(purchase.closed(state, transaction.now))

    def rules(self) -> Rules:
        with self._register.reading() as transaction:
            return transaction.book.rules()

    def set_rules(self, rules: Rules) -> None:
        """They decide later questions. One that is waiting goes on waiting."""
        with self._register.writing() as transaction:
            transaction.book.set_rules(rules)


def _with_ceiling(purchase: Purchase, total: Money | None) -> Purchase:
    if total is None and purchase.total is None:
        raise PurchaseRefused("total_needed", "its total was not read; give the most that you allow")
    if total is None or total == purchase.total:
        return purchase
    if purchase.question.total or purchase.state in SPENT:
        raise PurchaseRefused("total_fixed", f"its total is {purchase.total}, and cannot be changed")
    if total.currency not in CODES or not 0 <= total.cents < MAX_CENTS:
        raise InvalidInput("the total is not an amount that a shop could ask, in a currency such as BRL")
    return replace(purchase, ceiling=total)


def _as_it_stands(transaction: Transaction, kept: Purchase) -> Purchase:
    """The limits are judged now, as other purchases and the rules have changed since it was asked."""
    if (purchase := transaction.current(kept)).state is not PurchaseState.ASKED:
        return purchase
    lasting = [reason for reason in purchase.waits_because if reason not in LIMITS]
    return replace(purchase, waits_because=(*transaction.limits_passed(purchase), *lasting))


def _ensure(purchase: Purchase, verb: str, *states: PurchaseState) -> None:
    if purchase.state not in states:
        raise PurchaseRefused("too_late", f"it cannot be {verb}, as it is {purchase.state}")
