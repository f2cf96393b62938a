"""A purchase, and how its order and its card change it."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from enum import StrEnum

from upay3food_domain.message import Message
from upay3food_domain.money import Money
from upay3food_domain.purchases.accounts import Account
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt, Verdict, is_within
from upay3food_domain.purchases.terms import Change
from upay3food_domain.sent import CardSent
from upay3food_domain.vault.authorization import Authorization

ID_PREFIX = "pur_"
ASKED_FOR = timedelta(hours=1)
APPROVED_FOR = timedelta(minutes=15)
LEASE = timedelta(seconds=5)


class Kind(StrEnum):
    """How a purchase began."""

    QUESTION = "question"
    AUTHORIZATION = "authorization"
    UNAPPROVED_ORDER = "unapproved_order"


@dataclass(frozen=True, slots=True)
class CardCall:
    """A call to the processor. The instance that makes it renews the lease, to show that it is alive."""

    id: str
    lease_until: datetime

    @classmethod
    def leased(cls, call_id: str, now: datetime) -> "CardCall":
        return cls(call_id, now + LEASE)


class PurchaseState(StrEnum):
    """The state of a purchase.

    Only the owner, or late word that something did go, leads out of `denied`, `expired` or `cancelled`.
    """

    ASKED = "asked"
    APPROVED = "approved"
    DENIED = "denied"
    EXPIRED = "expired"
    CANCELLED = "cancelled"
    ORDERED = "ordered"
    UNKNOWN = "unknown"

    @property
    def message(self) -> Message:
        return Message(f"purchase.standing.{self}")


OPEN = (PurchaseState.ASKED, PurchaseState.APPROVED)
SPENT = (PurchaseState.APPROVED, PurchaseState.ORDERED, PurchaseState.UNKNOWN)


@dataclass(frozen=True, slots=True, kw_only=True)
class PixToPay:
    """A Pix code that waits for the owner. `code` is None when it asks for what she has not approved."""

    code: str | None = field(repr=False)
    payee: str | None
    amount_cents: int | None
    recurring: bool
    until: datetime


@dataclass(frozen=True, slots=True)
class Undo:
    """What the owner can still return a purchase to, having just denied or corrected it."""

    state: PurchaseState
    until: datetime
    said_paid: bool | None = None
    cost: Money | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Purchase:
    """A question, its decision, and what was sent under it.

    One approval is good for one order and one disclosure of the card, in either order.

    Each is written down as `maybe` before it leaves, so a crash leaves `unknown` and never a second use.
    """

    id: str
    question: Question
    asked_at: datetime
    changed_at: datetime
    expires_at: datetime
    state: PurchaseState = PurchaseState.ASKED
    waits_because: tuple[str, ...] = ()
    earlier_id: str | None = None
    """The question at the same shop that this one follows."""
    changes: tuple[Change, ...] = ()
    """How it differs from that one."""
    ceiling: Money | None = None
    """The most that the owner allows, where no total was read."""
    value: Money | None = None
    """What the owner says that its total is worth in her own currency."""
    authorization: Authorization | None = None
    approved_by: str | None = None
    counted_on: date | None = None
    new_account: Account | None = None
    order: CardSent = CardSent.NO
    card: CardSent = CardSent.NO
    card_status: int | None = None
    receipt: Receipt | None = None
    bank_is_waiting: bool = False
    has_picture: bool = False
    has_pix: bool = False
    pix: PixToPay | None = None
    is_withdrawn: bool = False
    is_replaced: bool = False
    """By a later approval of the same order."""
    said_paid: bool | None = None
    cost: Money | None = None
    """These two are the owner's own word, which outranks the receipt."""
    undo: Undo | None = None
    told: tuple[str, ...] = ()
    awaits_order: bool = False
    """Its card has gone, and its order is still to come."""
    keys_seal: str | None = field(default=None, repr=False)
    order_claim: str | None = field(default=None, repr=False)
    awaits_report: bool = field(default=False, repr=False)
    """The order is claimed, and nothing has been said of it yet."""
    card_call: CardCall | None = field(default=None, repr=False)

    @property
    def total(self) -> Money | None:
        return self.question.total or self.ceiling

    @property
    def counted(self) -> Money | None:
        """What it takes from the limits: her word, else the approved total or a higher confirmed one.

        A lower one is only the agent's word, and must not free the limits.
        """
        if self.state not in SPENT or self.counted_on is None:
            return None
        total, confirmed = self.total, self.receipt.confirmed_total if self.receipt else None
        most = confirmed if confirmed and (total is None or is_within(total, confirmed)) else total
        if self.value and not self.cost and most and total and total.cents:
            return Money(self.value.cents * most.cents // total.cents, self.value.currency)
        return self.cost or self.value or most

    @property
    def is_accepted(self) -> bool:
        return self.receipt is not None and self.receipt.verdict is Verdict.ACCEPTED

    @property
    def is_declined(self) -> bool:
        """The processor or the shop said no, and no order stands."""
        is_rejected = self.receipt is not None and self.receipt.verdict is Verdict.REJECTED
        return self.order is CardSent.NO and (is_rejected or 400 <= (self.card_status or 0) < 500)

    @property
    def is_unfinished(self) -> bool:
        """Something of it has gone, and time alone may still change it."""
        is_unreported = self.state is PurchaseState.UNKNOWN and "doubt" not in self.told
        return is_unreported or self.awaits_order or self.bank_is_waiting or self.pix is not None

    @property
    def kind(self) -> Kind:
        if Kind.UNAPPROVED_ORDER in self.waits_because:
            return Kind.UNAPPROVED_ORDER
        return Kind.AUTHORIZATION if self.authorization else Kind.QUESTION

    @property
    def transaction_id(self) -> str:
        return self.authorization.transaction_id if self.authorization else self.id

    def covers(self, page: Question) -> bool:
        """Whether approving this allows that page's order, whatever state this is in.

        It takes the same shop, items and terms, at this total or lower and at this grade or better. If no
        total was read, it takes the same amounts, or a proved total within the ceiling.
        """
        asked = self.question
        if asked.merchant != page.merchant or any(asked.changes_to(page)):
            return False
        # The owner has seen the picture. A rule has seen nothing, and must judge an address that shows late.
        if self.approved_by == "rule" and page.terms.deliver_to and not asked.terms.deliver_to:
            return False
        if page.total is None:
            return asked.has_same_price(page)
        is_as_asked = asked.has_items_of(page) and page.proof.at_least(asked.proof)
        return is_as_asked and self.total is not None and is_within(page.total, self.total)

    def is_in_force(self, now: datetime) -> bool:
        return self.state in SPENT and now < self.expires_at

    def approved(self, by: str, now: datetime, today: date, keys_seal: str) -> "Purchase":
        approved = replace(self, approved_by=by, counted_on=today, keys_seal=keys_seal, waits_because=())
        approved = approved.closed(PurchaseState.APPROVED, now)
        return replace(approved, expires_at=now + APPROVED_FOR)

    def closed(self, state: PurchaseState, now: datetime) -> "Purchase":
        return replace(
            self,
            state=state,
            changed_at=now,
            expires_at=min(now, self.expires_at),
            has_picture=False,
            bank_is_waiting=False,
            awaits_order=False,
        )

    def sent_back(self, account: Account, now: datetime) -> "Purchase":
        """The shop's account has changed, so the owner is asked again. An order that went stays counted."""
        if self.state is not PurchaseState.APPROVED:
            return replace(self, new_account=account)
        asked = replace(self, state=PurchaseState.ASKED, changed_at=now, expires_at=now + ASKED_FOR)
        return replace(asked, new_account=account, waits_because=("account_changed",), approved_by=None)
