"""The card goes at most once under a purchase. Each step of a call to the processor is one transaction."""

from collections.abc import Iterable
from dataclasses import replace

from upay3food_domain.cards.wire import RefusalReason, RelayRequest
from upay3food_domain.purchases import sending
from upay3food_domain.purchases.accounts import Account
from upay3food_domain.purchases.purchase import CardCall, Purchase, PurchaseState
from upay3food_domain.purchases.register import PurchaseRegister, Transaction
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.refusal import Refusal
from upay3food_domain.vault.vault import FilledRequest, Vault

_REFUSAL_OF_STATE = {
    PurchaseState.ASKED: RefusalReason.PAYMENT_NOT_AUTHORIZED,
    PurchaseState.DENIED: RefusalReason.PAYMENT_RELEASED,
    PurchaseState.CANCELLED: RefusalReason.PAYMENT_RELEASED,
}


class CardCalls:
    """Records each step of a call to the processor. A step that rules the card out raises a Refusal."""

    def __init__(self, register: PurchaseRegister, vault: Vault) -> None:
        self._register, self._vault = register, vault

    def find(self, transaction_id: str, injection_ref: str) -> Purchase:
        """A purchase whose card is used is given whatever its state, as it still answers its repeats."""
        with self._register.reading() as transaction:
            kept = transaction.book.find(injection_ref)
            if kept is None or kept.transaction_id != transaction_id:
                raise Refusal(RefusalReason.UNKNOWN_INJECTION, "vault.unknown_reference")
            if (purchase := transaction.current(kept)).card is CardSent.NO:
                self._ensure_in_force(transaction, purchase)
            return purchase

    def fill(self, request: RelayRequest, purchase: Purchase) -> FilledRequest:
        return self._vault.fill(request, purchase.question.merchant, purchase.total, purchase.authorization)

    def begin(self, seen: Purchase, filled: FilledRequest, call_id: str) -> bool:
        """Commit the card's one use to this call. False if the purchase is no longer as it was `seen`."""
        with self._register.writing() as transaction:
            purchase = transaction.get(seen.id)
            if purchase.card is not CardSent.NO or purchase.total != seen.total:
                return False
            self._ensure_in_force(transaction, purchase)
            account = Account.named(filled.profile.id, filled.accounts)
            if purchase.authorization or _pin_if_first(transaction, purchase.question.merchant, account):
                transaction.save(sending.card_leaving(purchase, call_id, transaction.now))
                return True
            transaction.save(purchase.sent_back(account, transaction.now))
        raise Refusal(RefusalReason.ACCOUNT_CHANGED, "vault.account_not_pinned")

    def renew(self, calls: Iterable[tuple[str, str]]) -> None:
        """Extend the leases of calls that are still running, each a purchase's id and its own."""
        with self._register.writing() as transaction:
            for purchase_id, call_id in calls:
                if sending.is_held_by(purchase := transaction.get(purchase_id), call_id):
                    transaction.save(replace(purchase, card_call=CardCall.leased(call_id, transaction.now)))

    def end(self, purchase_id: str, call_id: str, sent: CardSent, status: int | None) -> None:
        with self._register.writing() as transaction:
            before = transaction.get(purchase_id)
            if (after := sending.card_ended(before, call_id, sent, status, transaction.now)) != before:
                transaction.save(after)

    def give_up(self, purchase_id: str, call: CardCall) -> None:
        """A call whose lease has run out, with no renewal since, may or may not have delivered the card."""
        with self._register.writing() as transaction:
            purchase = transaction.get(purchase_id)
            if purchase.card_call == call and transaction.now >= call.lease_until:
                transaction.save(sending.card_ended(purchase, call.id, CardSent.MAYBE, None, transaction.now))

    def _ensure_in_force(self, transaction: Transaction, purchase: Purchase) -> None:
        if why := transaction.why_paused():
            raise Refusal(RefusalReason.PAYMENTS_STOPPED, why.code)
        if not purchase.is_in_force(transaction.now):
            reason = _REFUSAL_OF_STATE.get(purchase.state, RefusalReason.INJECTION_EXPIRED)
            raise Refusal(reason, "purchase.not_in_force", state=purchase.state.message)
        if purchase.keys_seal != transaction.keys_seal:
            raise Refusal(RefusalReason.KEY_ROTATED, "vault.key_changed")
        if purchase.authorization and purchase.authorization.card_seal != self._vault.card_seal:
            raise Refusal(RefusalReason.CARD_REMOVED, "vault.card_changed")


def _pin_if_first(transaction: Transaction, merchant: str, account: Account) -> bool:
    """Whether the account is pinned for the shop, as its first one is."""
    if pinned := transaction.book.accounts(merchant):
        return account.digest in pinned
    transaction.book.pin(merchant, account.digest)
    return True
