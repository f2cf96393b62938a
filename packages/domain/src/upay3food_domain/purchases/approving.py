"""Approving, by the owner or her rule: within the limits, and in place of what the approval replaces."""

from dataclasses import replace

from upay3food_domain.money import Money
from upay3food_domain.purchases import earlier_purchases
from upay3food_domain.purchases.form_entries import InvalidEntry
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.question import MAX_CENTS
from upay3food_domain.purchases.register import PurchaseRefused, Transaction

LIMITS = ("over_day_limit", "over_month_limit")


def with_value(transaction: Transaction, purchase: Purchase, value: Money | None) -> Purchase:
    """While a limit is set, what has no total in her currency is approved only with its value in hers."""
    rules, total = transaction.rules, purchase.total
    if total and total.currency == rules.currency:
        if value:
            raise PurchaseRefused("total_fixed", "purchase.takes_no_value", currency=rules.currency)
        return replace(purchase, value=None)
    if value is None and rules.has_a_limit:
        raise PurchaseRefused("value_needed", "purchase.value_needed", currency=rules.currency)
    if value and (value.currency != rules.currency or not 0 < value.cents < MAX_CENTS):
        raise InvalidEntry("value", "purchase.bad_value", currency=rules.currency)
    return replace(purchase, value=value)


def limits_passed(transaction: Transaction, purchase: Purchase) -> list[str]:
    """What this approval would replace is not counted against it."""
    rules, amount = transaction.rules, purchase.value or purchase.total
    if (
        amount is None
        or not rules.has_a_limit
        or not rules.limits_passed(amount, spent := transaction.spent())
    ):
        return []
    for old in earlier_purchases.replaced_by(transaction, purchase):
        if (counted := old.counted) and old.counted_on and counted.currency == rules.currency:
            spent = spent.less(counted.cents, old.counted_on, transaction.today)
    return rules.limits_passed(amount, spent)


def ensure_within_limits(transaction: Transaction, purchase: Purchase) -> None:
    if passed := limits_passed(transaction, purchase):
        raise PurchaseRefused(passed[0], f"limit.{passed[0]}")


def approve(transaction: Transaction, purchase: Purchase, by: str) -> Purchase:
    """The same basket is never approved, or counted, twice over."""
    now = transaction.now
    for old in earlier_purchases.replaced_by(transaction, purchase):
        transaction.save(replace(old.closed(PurchaseState.CANCELLED, now), is_replaced=True))
    if address := purchase.question.terms.address_digest:
        transaction.book.add_address(address)
    pinned = pin_account(transaction, purchase)
    return transaction.save(pinned.approved(by, now, transaction.today, transaction.keys_seal))


def pin_account(transaction: Transaction, purchase: Purchase) -> Purchase:
    if purchase.new_account:
        transaction.book.pin(purchase.question.merchant, purchase.new_account.digest)
    return replace(purchase, new_account=None)
