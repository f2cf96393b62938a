"""All that the machine remembers. Times are seconds on a steady clock."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.events import PaymentEvent
from upay3food_domain.checkout.examining import Facts
from upay3food_domain.checkout.machine.effects import Answer, Record
from upay3food_domain.checkout.machine.stages import Stage
from upay3food_domain.checkout.shop_response import Said, ShopResponse
from upay3food_domain.checkout.step import SentRequest, Step
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.cache import LedgerCache
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt

_Kind = TypeVar("_Kind", bound="Subject")
_TURNED_DOWN_KEPT = 50


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    """`limits` and `purchase` are the flags' own. Where the owner approves, there are none.

    With `once`, no card leaves after the first outcome.
    """

    timeout: float
    limits: Approval | None = None
    purchase: str = ""
    holds_a_card: bool = True
    reads_pages: bool = True
    gates_orders: bool = True
    retry: bool = False
    once: bool = False
    dry_run: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Subject:
    id: str
    stage: Stage = Stage.NEW
    wake_at: float | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Held(Subject):
    """A locked press or a paused request. It leaves in the step that decides it, so it is settled once."""

    arrived_at: float = 0
    deadline: float = 0
    facts: Facts = field(default_factory=Facts)
    page: CheckoutPage | None = None
    purchase: Purchase | None = None
    is_announced: bool = False
    has_asked: bool = False
    begins_an_order: bool = False
    """It follows a press whose approval has been freed, so it is a new order's first request."""
    completes_a_form: bool = False
    """Its page differs from its tab's last purchase only by what the shop's error asked for."""
    is_cleared: bool = False
    """It is approved, and waits only for its turn."""
    order: str | None = None
    """The order attempt that it is a part of."""
    call: str | None = None
    withdrawn_from: Stage = Stage.NEW

    def as_sent(self, now: float, said: Said | None = None) -> SentRequest:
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
            response=ShopResponse(said) if said else None,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class CardCall(Subject):
    """One card attempt in the ledger, made for `maker`. It goes on when its requests have been failed."""

    maker: Held
    purchase: Purchase
    tries: int = 0
    last: RelayOutcome | None = None
    doubt: RelayOutcome | None = None
    """An earlier try that may have released the card."""
    awaited: bool = True
    """False once all its requests have passed their deadline, or the payment has given up on it."""
    given_up: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class OrderAttempt(Subject):
    """One pass forward through one checkout, booked under the id of `maker`, the press that began it."""

    maker: Held
    purchase: Purchase
    step: Step
    earlier: tuple[Step, ...] = ()
    figures: frozenset[str] = frozenset()
    """The amounts that its pages have shown."""
    passed: tuple[frozenset[str], ...] = ()
    """For each step, the controls that were on screen at its press. None of them lies ahead."""
    turned_down: tuple[SentRequest, ...] = ()
    """The requests that we failed, and those of a later step that was taken back. The page may retry them."""
    before_going_back: "OrderAttempt | None" = None
    """As it was with that step, which a retry takes up again."""
    pressed_at: float = 0
    pressed_an_order_button: bool = False
    page_presses: int = 0
    stopped: FailureReason | None = None
    """Why a request of this step was failed. The page's later ones are failed too."""
    active_at: float = 0
    renewed_at: float = 0
    reported: Receipt | None = None
    pix_offered: bool = False

    @property
    def steps(self) -> tuple[Step, ...]:
        return (*self.earlier, self.step)

    @property
    def sent(self) -> list[SentRequest]:
        return [request for step in self.steps for request in step.sent]

    def turning_down(self, *requests: SentRequest) -> "OrderAttempt":
        return replace(self, turned_down=(*self.turned_down, *requests)[-_TURNED_DOWN_KEPT:])


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice(Subject):
    """Events that are decided. They are published after the `work`, with what is known by then."""

    work: tuple[Answer | Record, ...] = ()
    recording: Record | None = None
    events: tuple[PaymentEvent, ...] = ()
    if_untaken: Mapping[str, PaymentEvent] = field(default_factory=dict)
    """What else to publish of each request, should the browser not take its answer."""
    frees_an_approval: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Unapproved(Subject):
    """An order that nobody approved. While there is one, the guard is paused."""

    question: Question
    receipt: Receipt
    purchase: str | None = None


@dataclass(slots=True)
class State:
    """Only a step's own copy is ever changed."""

    settings: Settings
    ledger: LedgerCache = field(default_factory=LedgerCache)
    subjects: dict[str, Subject] = field(default_factory=dict)
    purchases: dict[str, Purchase] = field(default_factory=dict)
    """Those that this guard has asked for, as last seen."""
    closed_to_cards: bool = False
    ended: bool = False
    refusals_told: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)
    rehearsing: frozenset[str] = frozenset()
    """The visits in which a dry run has delivered a press."""

    def all(self, kind: type[_Kind]) -> list[_Kind]:
        return [subject for subject in self.subjects.values() if isinstance(subject, kind)]

    def order_in(self, visit: str) -> OrderAttempt | None:
        """The latest."""
        orders = reversed(self.all(OrderAttempt))
        return next((order for order in orders if visit and order.maker.facts.visit == visit), None)

    @property
    def unsettled(self) -> list[Held]:
        return [held for held in self.all(Held) if held.stage is not Stage.WITHDRAWING]

    @property
    def is_paused(self) -> bool:
        return bool(self.all(Unapproved))

    @property
    def is_spent(self) -> bool:
        """Whether it has closed, and all that it held has been settled and published."""
        return self.closed_to_cards and not self.unsettled and not self.all(Notice)

    @property
    def is_ordering(self) -> bool:
        """Whether an order is being booked, or has gone and has no receipt yet."""
        return any(each.stage in (Stage.BOOKING, Stage.WATCHING) for each in self.subjects.values())
