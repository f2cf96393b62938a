"""The card under a purchase: the destination picks the profile, and the shop's account is pinned."""

from contextlib import suppress
from dataclasses import replace

from upay3food_domain.cards.wire import RefusalReason, Refused, RelayAnswer, Relayed, RelayRequest, Unknown
from upay3food_domain.clock import NewId
from upay3food_domain.errors import StorageError
from upay3food_domain.purchases.accounts import Account
from upay3food_domain.purchases.purchase import ID_PREFIX, Purchase, PurchaseState
from upay3food_domain.purchases.register import PurchaseRefused, PurchaseRegister, Transaction
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.refusal import Refusal
from upay3food_domain.vault.single_use import Ruling, SingleUse
from upay3food_domain.vault.vault import Vault

_REFUSAL_OF_STATE = {
    PurchaseState.ASKED: RefusalReason.PAYMENT_NOT_AUTHORIZED,
    PurchaseState.DENIED: RefusalReason.PAYMENT_RELEASED,
    PurchaseState.CANCELLED: RefusalReason.PAYMENT_RELEASED,
}


class CardCalls:
    """Takes every call for the card. A purchase's id is both its transaction and its injection.

    Its authorization is written at the first call that it covers. Until then the purchase is the one record,
    so a denial or a crash can leave no authorization behind.
    """

    def __init__(
        self, register: PurchaseRegister, vault: Vault, single_use: SingleUse, new_id: NewId
    ) -> None:
        self._register, self._vault, self._single_use, self._new_id = register, vault, single_use, new_id

    def relay(self, request: RelayRequest) -> Ruling:
        if not request.injection_ref.startswith(ID_PREFIX):
            return self._single_use.relay(request)
        try:
            with self._register.reading() as transaction:
                purchase = transaction.get(request.injection_ref)
        except PurchaseRefused as unknown:
            return Ruling(Refused(RefusalReason.UNKNOWN_INJECTION), None, str(unknown))
        try:
            return self._under(purchase, request)
        except Refusal as refusal:
            return Ruling(Refused(refusal.reason), purchase.id, refusal.cause)

    def _under(self, purchase: Purchase, request: RelayRequest) -> Ruling:
        if purchase.card is CardSent.YES:
            return self._single_use.relay(request)
        draft, names = self._vault.draft(
            request, purchase.question.merchant, purchase.total, purchase.expires_at
        )
        call = self._new_id()
        answer: RelayAnswer = Unknown()
        self._admit(purchase.id, Account.named(draft.profile_id, names), call)
        try:
            self._vault.adopt(draft)
            ruling = self._single_use.relay(replace(request, profile_id=draft.profile_id))
        except StorageError:
            answer = Refused(RefusalReason.CARD_UNAVAILABLE)
            raise
        else:
            answer = ruling.answer
            return ruling
        finally:
            note_answer(self._register, purchase.id, answer, call)

    def _admit(self, purchase_id: str, account: Account, call: str) -> None:
        with self._register.writing() as transaction:
            purchase = _in_force(transaction, purchase_id)
            pinned = transaction.book.accounts(purchase.question.merchant)
            if not pinned or account.digest in pinned:
                transaction.book.pin(purchase.question.merchant, account.digest)
                transaction.keep(purchase.card_leaving(call, transaction.now))
                return
            sent_back = transaction.keep(purchase.sent_back(account, transaction.now))
        if purchase.new_account is None:
            self._register.tell(sent_back)
        raise Refusal(RefusalReason.ACCOUNT_CHANGED, "the shop's account is not the pinned one")


def note_answer(register: PurchaseRegister, purchase_id: str, answer: RelayAnswer, call: str = "") -> None:
    """If this cannot be written the purchase stays `unknown`, and the page still gets its answer."""
    went = isinstance(answer, Relayed) or answer == Refused(RefusalReason.ALREADY_RELAYED)
    sent = CardSent.YES if went else CardSent.MAYBE if isinstance(answer, Unknown) else CardSent.NO
    status = answer.status if isinstance(answer, Relayed) else None
    with suppress(StorageError), register.writing() as transaction:
        transaction.keep(transaction.get(purchase_id).card_ended(call, sent, status, transaction.now))


def note_late_answer(register: PurchaseRegister, ruling: Ruling) -> None:
    if ruling.injection_ref and ruling.injection_ref.startswith(ID_PREFIX):
        note_answer(register, ruling.injection_ref, ruling.answer)


def _in_force(transaction: Transaction, purchase_id: str) -> Purchase:
    if transaction.unresolved_orders():
        raise Refusal(RefusalReason.PAYMENTS_STOPPED, "an order that no approval covered is unresolved")
    if not (purchase := transaction.get(purchase_id)).is_in_force(transaction.now):
        reason = _REFUSAL_OF_STATE.get(purchase.state, RefusalReason.INJECTION_EXPIRED)
        raise Refusal(reason, f"no approval is in force: the purchase is {purchase.state}")
    return purchase
