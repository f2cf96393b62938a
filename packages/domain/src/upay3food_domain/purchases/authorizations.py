"""Authorizations: purchases that the owner approves in advance, for the card alone."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from upay3food_domain.clock import NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.purchases import approving
from upay3food_domain.purchases.purchase import APPROVED_FOR, Kind, Purchase, PurchaseState
from upay3food_domain.purchases.question import MAX_CENTS, Question
from upay3food_domain.purchases.register import PurchaseRegister
from upay3food_domain.reading.quote import Proof
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.vault import Vault
from upay3food_domain.web.origins import merchant_origin

MAX_LIFETIME = timedelta(hours=24)


class TooLateToCancel(InvalidInput):
    """The authorization has been used."""


@dataclass(frozen=True, slots=True, kw_only=True)
class AuthorizationTerms:
    """What one authorization allows. A `max_total` of None waives the total check.

    `value` is what it counts as in her limits, if it has no maximum in her currency.
    """

    profile_id: str
    merchant: str
    max_total: Money | None
    value: Money | None = None
    account: str | None = None
    keep_bin: bool = False
    lifetime: timedelta = APPROVED_FOR


class Authorizations:
    """The owner's verbs. Each gives an authorization as a plain dict, as she is shown it."""

    def __init__(self, register: PurchaseRegister, vault: Vault, new_id: NewId) -> None:
        self._register, self._vault, self._new_id = register, vault, new_id

    def authorize(self, allowed: AuthorizationTerms) -> dict[str, Any]:
        """Allow one use of the card, and give all that an agent needs."""
        max_total, lifetime = allowed.max_total, allowed.lifetime
        ref, transaction_id = f"inj_{self._new_id()}", f"txn_{self._new_id()}"
        authorization, placeholder = self._vault.issue(
            ref, transaction_id, allowed.profile_id, allowed.account, keep_bin=allowed.keep_bin
        )
        if max_total is not None and not 0 < max_total.cents < MAX_CENTS:
            raise InvalidInput("authorization.bad_maximum")
        if not timedelta(0) < lifetime <= MAX_LIFETIME:
            raise InvalidInput("authorization.bad_lifetime")
        with self._register.writing() as transaction:
            now = transaction.now
            purchase = Purchase(
                id=ref,
                question=Question(merchant_origin(allowed.merchant), None, Proof.NONE),
                asked_at=now,
                changed_at=now,
                expires_at=now,
                ceiling=max_total,
                authorization=authorization,
            )
            purchase = approving.with_value(transaction, purchase, allowed.value)
            approving.ensure_within_limits(transaction, purchase)
            approved = purchase.approved("owner", now, transaction.today, transaction.keys_seal)
            purchase = transaction.save(replace(approved, expires_at=now + lifetime))
        headers = list(self._vault.profiles[allowed.profile_id].forward_headers)
        return _document(purchase, now) | {"forward_headers": headers, "placeholder": placeholder.to_dict()}

    def cancel(self, injection_ref: str) -> dict[str, Any] | None:
        """Withdraw an unused one. None if there is none of that reference."""
        with self._register.writing() as transaction:
            purchase, now = transaction.book.find(injection_ref), transaction.now
            if purchase is None or purchase.authorization is None:
                return None
            if purchase.card is CardSent.NO:
                return _document(transaction.save(purchase.closed(PurchaseState.CANCELLED, now)), now)
            if purchase.card_call:
                # A call cannot be recalled, but should it never connect, no other may follow it.
                transaction.save(replace(purchase, expires_at=min(now, purchase.expires_at)))
        raise TooLateToCancel(f"authorization.too_late.{_state(purchase, now)}")

    def newest(self, limit: int) -> list[dict[str, Any]]:
        with self._register.reading() as transaction:
            return [
                _document(each, transaction.now)
                for each in transaction.book.of_kind(Kind.AUTHORIZATION, limit)
            ]


def _state(purchase: Purchase, now: datetime) -> str:
    if purchase.card is CardSent.YES:
        return "relayed"
    if purchase.card is CardSent.MAYBE:
        return "sending" if purchase.card_call and now < purchase.card_call.lease_until else "unknown"
    if purchase.state in (PurchaseState.CANCELLED, PurchaseState.DENIED):
        return "cancelled"
    return "open" if purchase.is_in_force(now) else "expired"


def _document(purchase: Purchase, now: datetime) -> dict[str, Any]:
    assert purchase.authorization
    return {
        "transaction_id": purchase.authorization.transaction_id,
        "injection_ref": purchase.id,
        "state": _state(purchase, now),
        "profile_id": purchase.authorization.profile_id,
        "merchant": purchase.question.merchant,
        "max_total_cents": purchase.ceiling and purchase.ceiling.cents,
        "currency": purchase.ceiling and purchase.ceiling.currency,
        "account_pinned": purchase.authorization.account_seal is not None,
        "created_at": purchase.asked_at.isoformat(timespec="seconds"),
        "expires_at": purchase.expires_at.isoformat(timespec="seconds"),
    }
