"""What the owner decides: approve, deny, say what happened, undo, and set the rules."""

from dataclasses import replace

from upay3food_domain.currencies import CODES
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.purchases import approving, corrections, earlier_purchases
from upay3food_domain.purchases.purchase import OPEN, SPENT, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.question import MAX_CENTS
from upay3food_domain.purchases.register import PurchaseRefused, PurchaseRegister
from upay3food_domain.purchases.rules import Rules


class Deciding:
    def __init__(self, register: PurchaseRegister) -> None:
        self._register = register

    def approve(
        self,
        purchase_id: str,
        account: str | None = None,
        total: Money | None = None,
        value: Money | None = None,
    ) -> Purchase:
        """`total` is the most that she allows of an unread one, and `value` what it is worth in her currency.

        A changed account is approved only by its digest, so never by an answer to the first question.
        """
        self._register.sweep()
        with self._register.writing() as transaction:
            purchase = transaction.get(purchase_id)
            if purchase.state not in (PurchaseState.ASKED, *SPENT):
                raise _too_late(purchase, "approved")
            if purchase.kind is not Kind.QUESTION:
                raise PurchaseRefused("too_late", "it is no question, so it cannot be approved")
            if purchase.new_account and purchase.new_account.digest != account:
                raise PurchaseRefused("account_changed", "the shop's account at its processor has changed")
            purchase = _with_ceiling(purchase, total)
            if purchase.state in SPENT:
                return transaction.keep(approving.pin_account(transaction, purchase))
            purchase = approving.with_value(transaction, purchase, value)
            approving.ensure_within_limits(transaction, purchase)
            return approving.approve(transaction, purchase, "owner")

    def deny(self, purchase_id: str) -> Purchase:
        """Also takes an approval back. If that may come too late, it still stops every later step."""
        with self._register.writing() as transaction:
            purchase, now = transaction.get(purchase_id), transaction.now
            if purchase.state is PurchaseState.DENIED:
                return purchase
            if purchase.state is not PurchaseState.ASKED and not corrections.can_withdraw(purchase, now):
                raise _too_late(purchase, "denied")
            purchase = transaction.keep(corrections.denied(purchase, now))
        if purchase.state is not PurchaseState.DENIED:
            raise PurchaseRefused("too_late", "nothing more will go, but it may have been ordered already")
        return purchase

    def resolve(self, purchase_id: str, *, paid: bool, cost: Money | None = None) -> Purchase:
        """Say whether it was ordered or paid, and what it really cost. Nothing more goes under it."""
        if cost and not paid:
            raise InvalidInput("what was not paid has no total")
        with self._register.writing() as transaction:
            purchase, rules = transaction.get(purchase_id), transaction.rules
            if purchase.state in OPEN:
                raise _too_late(purchase, "resolved")
            if not paid and purchase.state not in SPENT:
                return purchase
            if cost and rules.has_a_limit and cost.currency != rules.currency:
                raise PurchaseRefused("cost_needed", f"your limits need what it cost in {rules.currency}")
            day, cost = rules.today(purchase.asked_at), cost and _checked(cost)
            return transaction.keep(
                corrections.resolved(purchase, transaction.now, day, paid=paid, cost=cost)
            )

    def undo(self, purchase_id: str) -> Purchase:
        """Of a denial or a correction that she has just made."""
        with self._register.writing() as transaction:
            if (purchase := transaction.get(purchase_id)).undo is None:
                raise PurchaseRefused("too_late", "it has no decision that can still be undone")
            undone = corrections.undone(purchase, transaction.now)
            if undone.state is PurchaseState.ASKED and earlier_purchases.was_asked_again(transaction, undone):
                raise PurchaseRefused("asked_again", "the same basket has been asked for since; decide that")
            return transaction.keep(undone)

    def set_rules(self, rules: Rules) -> None:
        """They decide later questions. One that is waiting goes on waiting."""
        with self._register.writing() as transaction:
            rules.ensure_new_shops_can_match(transaction.rules)
            transaction.book.set_rules(rules)


def _with_ceiling(purchase: Purchase, total: Money | None) -> Purchase:
    if total is None and purchase.total is None:
        raise PurchaseRefused("total_needed", "its total was not read; give the most that you allow")
    if total is None or total == purchase.total:
        return purchase
    if purchase.question.total or purchase.state in SPENT:
        raise PurchaseRefused("total_fixed", f"its total is {purchase.total}, and cannot be changed")
    return replace(purchase, ceiling=_checked(total))


def _checked(total: Money) -> Money:
    if total.currency not in CODES or not 0 <= total.cents < MAX_CENTS:
        raise InvalidInput("the total is not an amount that a shop could ask, in a currency such as BRL")
    return total


def _too_late(purchase: Purchase, verb: str) -> PurchaseRefused:
    return PurchaseRefused("too_late", f"it cannot be {verb}, as it is {purchase.state}")
