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


class OwnerDecisions:
    """The owner's operations on a purchase, and on her rules."""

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
                raise PurchaseRefused("too_late", "purchase.cannot_be_approved", state=purchase.state.message)
            if purchase.kind is not Kind.QUESTION:
                raise PurchaseRefused("too_late", "purchase.not_a_question")
            if purchase.new_account and purchase.new_account.digest != account:
                raise PurchaseRefused("account_changed", "purchase.account_changed")
            purchase = _with_ceiling(purchase, total)
            if purchase.state in SPENT:
                return transaction.save(approving.pin_account(transaction, purchase))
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
                raise PurchaseRefused("too_late", "purchase.cannot_be_denied", state=purchase.state.message)
            purchase = transaction.save(corrections.denied(purchase, now))
        if purchase.state is not PurchaseState.DENIED:
            raise PurchaseRefused("too_late", "purchase.denied_late")
        return purchase

    def resolve(self, purchase_id: str, *, paid: bool, cost: Money | None = None) -> Purchase:
        """Say whether it was ordered or paid, and what it really cost. Nothing more goes under it."""
        if cost and not paid:
            raise InvalidInput("purchase.unpaid_has_no_total")
        with self._register.writing() as transaction:
            purchase, rules = transaction.get(purchase_id), transaction.rules
            if purchase.state in OPEN:
                raise PurchaseRefused("too_late", "purchase.cannot_be_resolved", state=purchase.state.message)
            if not paid and purchase.state not in SPENT:
                return purchase
            if cost and rules.has_a_limit and cost.currency != rules.currency:
                raise PurchaseRefused("cost_needed", "purchase.cost_needed", currency=rules.currency)
            day, cost = rules.today(purchase.asked_at), cost and _checked(cost)
            return transaction.save(
                corrections.resolved(purchase, transaction.now, day, paid=paid, cost=cost)
            )

    def undo(self, purchase_id: str) -> Purchase:
        """Of a denial or a correction that she has just made."""
        with self._register.writing() as transaction:
            if (purchase := transaction.get(purchase_id)).undo is None:
                raise PurchaseRefused("too_late", "purchase.nothing_to_undo")
            undone = corrections.undone(purchase, transaction.now)
            if undone.state is PurchaseState.ASKED and earlier_purchases.was_asked_again(transaction, undone):
                raise PurchaseRefused("asked_again", "purchase.asked_again")
            return transaction.save(undone)

    def set_rules(self, rules: Rules) -> None:
        """They decide later questions. One that is waiting goes on waiting."""
        with self._register.writing() as transaction:
            rules.ensure_new_shops_can_match(transaction.rules)
            transaction.book.set_rules(rules)


def _with_ceiling(purchase: Purchase, total: Money | None) -> Purchase:
    if total is None and purchase.total is None:
        raise PurchaseRefused("total_needed", "purchase.total_needed")
    if total is None or total == purchase.total:
        return purchase
    if purchase.question.total or purchase.state in SPENT:
        raise PurchaseRefused("total_fixed", "purchase.total_fixed", total=purchase.total)
    return replace(purchase, ceiling=_checked(total))


def _checked(total: Money) -> Money:
    if total.currency not in CODES or not 0 <= total.cents < MAX_CENTS:
        raise InvalidInput("purchase.bad_total")
    return total
