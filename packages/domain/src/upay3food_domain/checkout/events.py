"""The events that a guard publishes. They hold origins, but never a request's headers or body."""

from dataclasses import dataclass
from typing import Any, Self, TypeAlias

from upay3food_domain.cards.request_shape import RequestShape
from upay3food_domain.checkout.total_check import TotalCheck
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.sent import CardSent


@dataclass(frozen=True, slots=True, kw_only=True)
class _RequestEvent:
    injection_ref: str
    destination: str | None
    page_origin: str | None

    def _where(self) -> dict[str, Any]:
        return {
            "injection_ref": self.injection_ref,
            "destination": self.destination,
            "page_origin": self.page_origin,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class RequestPaused(_RequestEvent):
    """A request that may hold the placeholder is being held.

    With `is_order`, it is a press or a request that may order.
    """

    is_order: bool = False

    def to_dict(self) -> dict[str, Any]:
        return {"event": "paused", "kind": "order" if self.is_order else "card", **self._where()}


@dataclass(frozen=True, slots=True, kw_only=True)
class CardRelayed(_RequestEvent):
    """The card was sent, and the processor answered with `status`. The order may still fail."""

    status: int
    check: TotalCheck | None = None
    card_sent: CardSent = CardSent.YES

    @property
    def declined(self) -> bool:
        """Whether the processor's answer was an error."""
        return self.status >= 400

    def to_dict(self) -> dict[str, Any]:
        outcome = {"event": "relayed", "status": self.status, "declined": self.declined}
        outcome["card_sent"] = self.card_sent.value
        return outcome | self._where() | (self.check.to_dict() if self.check else {})


@dataclass(frozen=True, slots=True, kw_only=True)
class Ordered(_RequestEvent):
    """The order was sent, and the shop did not reject it.

    After a `not_seen` receipt, a better one may follow.
    """

    receipt: Receipt
    check: TotalCheck | None = None
    card_sent: CardSent = CardSent.NO

    @property
    def order_number(self) -> str | None:
        return self.receipt.order_number

    def to_dict(self) -> dict[str, Any]:
        line = {"event": "ordered", "order_number": self.order_number, "receipt": self.receipt.to_dict()}
        line |= {"card_sent": self.card_sent.value, "order_sent": CardSent.YES.value}
        return line | self._where() | (self.check.to_dict() if self.check else {})


@dataclass(frozen=True, slots=True, kw_only=True)
class RelayRefused(_RequestEvent):
    """The relay refused to send the card for this request, and gave this `reason`."""

    reason: str
    card_sent: CardSent
    retryable: bool | None = None
    request_id: str | None = None

    def to_dict(self) -> dict[str, Any]:
        line = {"event": "refused", "reason": self.reason, "card_sent": self.card_sent.value} | self._where()
        given = {"retryable": self.retryable, "request_id": self.request_id}
        return line | {name: value for name, value in given.items() if value is not None}


@dataclass(frozen=True, slots=True, kw_only=True)
class DryRunResult:
    """What a dry run found out about a request."""

    profile_id: str | None
    """The built-in processor profile that fits the request, if any."""
    needs_destination: bool
    """The profile fits only by its path, so the relay must be told to allow the request's origin."""
    would_fail: FailureReason | None
    """Why the guard would have stopped the request."""
    would_refuse: str | None = None
    """Why the relay would have refused it."""
    refusal_cause: str | None = None
    untried_profile: str | None = None
    """The payment names this profile of the owner's, which a dry run cannot try."""
    request: RequestShape | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "profile_id": self.profile_id,
            "needs_destination": self.needs_destination,
            "would_fail": self.would_fail and self.would_fail.value,
            "would_refuse": self.would_refuse,
            "request": self.request and self.request.to_dict(),
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class RequestFailed(_RequestEvent):
    """The guard stopped a request or a press, or an order that it let through did not succeed."""

    reason: FailureReason
    card_sent: CardSent
    cause: Detail | None = None
    """A detail for people."""
    purchase_state: PurchaseState | None = None
    merchant: str | None = None
    """The approved merchant."""
    check: TotalCheck | None = None
    dry_run_result: DryRunResult | None = None
    order_sent: CardSent | None = None
    """None if the event is about a card."""
    receipt: Receipt | None = None
    """Only for an order that was let through."""

    def to_dict(self) -> dict[str, Any]:
        line: dict[str, Any] = {
            "event": "failed",
            "reason": self.reason.value,
            "card_sent": self.card_sent.value,
        }
        line |= self._where() | (self.check.to_dict() if self.check else {})
        line |= {
            name: str(text) for name, text in (("merchant", self.merchant), ("cause", self.cause)) if text
        }
        line |= {"order_sent": self.order_sent.value} if self.order_sent else {}
        line |= {"receipt": self.receipt.to_dict()} if self.receipt else {}
        return line | (self.dry_run_result.to_dict() if self.dry_run_result else {})


@dataclass(frozen=True, slots=True, kw_only=True)
class ApprovalNeeded:
    """The owner has been asked. `approval_url` opens the purchase, and works only with her login."""

    purchase_id: str
    approval_url: str
    merchant: str
    total: Money | None

    @classmethod
    def of(cls, purchase: Purchase, approval_url: str) -> Self:
        merchant = purchase.question.merchant
        return cls(
            purchase_id=purchase.id, approval_url=approval_url, merchant=merchant, total=purchase.total
        )

    def to_dict(self) -> dict[str, Any]:
        return {
            "event": "approval_needed",
            "purchase_id": self.purchase_id,
            "approval_url": self.approval_url,
            "merchant": self.merchant,
            "total_cents": self.total and self.total.cents,
            "currency": self.total and self.total.currency,
        }


@dataclass(frozen=True, slots=True, kw_only=True)
class UnapprovedOrder:
    """A confirmation followed a press that no approval covered. The guard is paused until it is resolved."""

    page_origin: str
    receipt: Receipt

    def to_dict(self) -> dict[str, Any]:
        line = {"event": "unapproved_order", "page_origin": self.page_origin}
        return line | {"order_sent": CardSent.MAYBE.value, "receipt": self.receipt.to_dict()}


PaymentOutcome: TypeAlias = CardRelayed | Ordered | RelayRefused | RequestFailed
PaymentEvent: TypeAlias = RequestPaused | ApprovalNeeded | UnapprovedOrder | PaymentOutcome
