"""The machine's state, and the subjects in it. Times are seconds on a monotonic clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.events import PaymentEvent
from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.machine.effects import FulfilOrFail, Record
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.order_step import SentRequest, Step
from upay3food_domain.checkout.shop_response import ResponseKind, ShopResponse
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.cache import LedgerCache
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt

_Kind = TypeVar("_Kind", bound="Subject")
_FAILED_REQUESTS_KEPT = 50


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """The options of a guard, which never change while it runs."""

    timeout: float
    limits: Approval | None = None
    """The limits of the single approved purchase. None if the owner approves each one."""
    purchase: str = ""
    """The name of that single purchase."""
    holds_a_card: bool = True
    reads_pages: bool = True
    locks_orders: bool = True
    """Presses and order requests need approval, as well as cards."""
    retry: bool = False
    once: bool = False
    """No card is sent after the first outcome."""
    dry_run: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Subject:
    """Anything that moves through the table's stages. At `wake_at` it gets a `TimerDue`."""

    id: str
    stage: Stage = Stage.NEW
    wake_at: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Held(Subject):
    """A locked press or a paused request. The step that decides it removes it, so it is settled only once."""

    arrived_at: float = 0
    deadline: float = 0
    facts: Facts = field(default_factory=Facts)
    page: CheckoutPage | None = None
    purchase: Purchase | None = None
    is_announced: bool = False
    has_asked: bool = False
    """It has waited for the owner, and she has approved."""
    begins_an_order: bool = False
    """It follows a press that placed nothing, so it is the first request of a new order."""
    completes_a_form: bool = False
    """Its page differs from the tab's last purchase only in fields that the shop asked to have filled."""
    is_approved: bool = False
    """It has passed its checks, and waits only for its turn."""
    order: str | None = None
    """The id of the `OrderAttempt` that it belongs to."""
    call: str | None = None
    """The id of the `CardCall` that it waits for."""
    withdrawn_from: Stage = Stage.NEW

    def as_sent(self, now: float, kind: ResponseKind | None = None) -> SentRequest:
        facts = self.facts
        return SentRequest(
            id=self.id,
            endpoint=facts.endpoint,
            key_hash=facts.key_hash,
            writes=facts.writes or facts.is_an_order,
            is_navigation=facts.is_navigation,
            is_order=facts.order is not None,
            is_card=facts.is_card,
            charges=facts.charges,
            sent_at=now,
            response=ShopResponse(kind) if kind else None,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CardCall(Subject):
    """One attempt to send the card through the relay. It continues even if its requests have been failed."""

    started_by: Held
    purchase: Purchase
    tries: int = 0
    last: RelayOutcome | None = None
    doubt: RelayOutcome | None = None
    """The result of an earlier try that may have sent the card."""
    awaited: bool = True
    """False once all its requests have passed their deadline, or the payment has given up on it."""
    given_up: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class OrderAttempt(Subject):
    """One pass forward through one checkout."""

    started_by: Held
    """The press or request that began it, whose id is the claim in the ledger."""
    purchase: Purchase
    step: Step
    earlier: tuple[Step, ...] = ()
    amounts_shown: frozenset[str] = frozenset()
    """The amounts that its pages have shown."""
    seen_controls: tuple[frozenset[str], ...] = ()
    """For each step, the controls that were on screen at its press. None of them can be a later step."""
    failed_requests: tuple[SentRequest, ...] = ()
    """The requests that the guard failed, and those of a step that was undone. The page may retry them."""
    before_undo: "OrderAttempt | None" = None
    """The attempt as it was before its last step was undone. A retry resumes that step."""
    pressed_at: float = 0
    pressed_an_order_button: bool = False
    script_presses: int = 0
    """How many presses the page's own script has made in this step."""
    stopped: FailureReason | None = None
    """Why a request of this step was failed. The step's later requests are failed too."""
    active_at: float = 0
    """When the page last did something new."""
    renewed_at: float = 0
    """When its lease in the ledger was last extended."""
    reported: Receipt | None = None
    """The last receipt that was published, unless it said that nothing was ordered."""
    pix_offered: bool = False

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.earlier, self.step)

    @property
    def sent(self) -> list[SentRequest]:
        return [request for step in self.steps for request in step.sent]

    def with_failed(self, *requests: SentRequest) -> "OrderAttempt":
        return replace(self, failed_requests=(*self.failed_requests, *requests)[-_FAILED_REQUESTS_KEPT:])


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice(Subject):
    """Events that are waiting to be published until the effects in `work` have been done."""

    work: tuple[FulfilOrFail | Record, ...] = ()
    recording: Record | None = None
    events: tuple[PaymentEvent, ...] = ()
    if_not_fulfilled: Mapping[str, PaymentEvent] = field(default_factory=dict)
    """For each request, an extra event to publish if the browser does not take its response."""
    frees_an_approval: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Unapproved(Subject):
    """An order that nobody approved. While there is one, the guard is paused."""

    question: Question
    receipt: Receipt
    purchase: str | None = None


@dataclass(slots=True)
class State:
    """Everything that the machine knows. A step changes only its own copy."""

    settings: Settings
    ledger: LedgerCache = field(default_factory=LedgerCache)
    subjects: dict[str, Subject] = field(default_factory=dict)
    purchases: dict[str, Purchase] = field(default_factory=dict)
    """The purchases that this guard has asked for, as last seen."""
    closed_to_cards: bool = False
    ended: bool = False
    refusals_published: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)
    dry_run_visits: frozenset[str] = frozenset()
    """The visits in which a dry run has delivered a press."""

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return [subject for subject in self.subjects.values() if isinstance(subject, kind)]

    def order_in(self, visit: str) -> OrderAttempt | None:
        """The latest order attempt of a visit."""
        orders = reversed(self.all(OrderAttempt))
        return next((order for order in orders if visit and order.started_by.facts.visit == visit), None)

    @property
    def unsettled(self) -> list[Held]:
        return [held for held in self.all(Held) if held.stage is not Stage.WITHDRAWING]

    @property
    def is_paused(self) -> bool:
        return bool(self.all(Unapproved))

    @property
    def is_finished(self) -> bool:
        """Whether it is closed to cards, and everything that it held has been settled and published."""
        return self.closed_to_cards and not self.unsettled and not self.all(Notice)

    @property
    def is_ordering(self) -> bool:
        """Whether an order is being booked, or has gone and has no receipt yet."""
        return any(each.stage in (Stage.BOOKING, Stage.WATCHING) for each in self.subjects.values())
