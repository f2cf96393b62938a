"""All that the core remembers. Each subject is a held request, a flight, a placing or a notice."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.checkout.events import PaymentOutcome, Rehearsal
from upay3food_domain.checkout.shop_response import Said
from upay3food_domain.checkout.total_check import Approval, TotalCheck
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.paying.core.effects import Consult, Tell
from upay3food_domain.paying.core.knowledge import Knowledge
from upay3food_domain.paying.core.stages import Stage
from upay3food_domain.paying.orders.passage import Passage
from upay3food_domain.paying.orders.recognising import OrderRequest

POLL_SECONDS = 0.1


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """With `once`, no card leaves after the first outcome. A `dry_run` has no ledger or relay."""

    injection_ref: str
    approval: Approval
    retry: bool = False
    once: bool = False
    dry_run: bool = False
    gates_orders: bool = False
    once_ended: FailureReason = FailureReason.DETACHED

    @property
    def order_ref(self) -> str:
        return order_ref(self.injection_ref)


@dataclass(frozen=True, slots=True, kw_only=True)
class Held:
    """A paused request. It leaves the state in the step that seals its fate, so it is settled once."""

    id: str
    ref: str
    """Its entry in the ledger."""
    stage: Stage = Stage.EXAMINING
    destination: str | None = None
    page_origin: str | None = None
    key_hash: str = field(default="", repr=False)
    objection: FailureReason | None = None
    check: TotalCheck | None = None
    rehearsal: Rehearsal | None = None
    order: OrderRequest | None = None
    """None for a card."""
    as_an_order: OrderRequest | None = None
    is_checked_again: bool = False
    flight: str | None = None

    @property
    def is_final(self) -> bool:
        """Whether a card's request is a platform's order too."""
        return self.as_an_order is not None and self.as_an_order.is_certain


@dataclass(frozen=True, slots=True, kw_only=True)
class Flight:
    """One attempt in the ledger, made for `maker`. It goes on when the requests aboard have been failed."""

    id: str
    maker: Held
    stage: Stage = Stage.CLAIMING
    tries: int = 0
    last: RelayOutcome | None = None
    doubt: RelayOutcome | None = None
    """An earlier try that may have released the card."""
    awaited: bool = True
    """False once every request aboard has passed its deadline, or the payment has given up on it."""
    given_up: bool = False
    order_attempt: str | None = None
    """Its attempt in the order's entry, if its request is the order too."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Placing:
    """An order's attempt in the ledger, made for `maker`. There is one at most."""

    id: str
    maker: Held
    passage: Passage
    stage: Stage = Stage.BOOKING
    looks: int = 0
    reported: Said | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Notice:
    """Outcomes that are decided. They are reported after the `errands`, with what is known by then."""

    id: str
    ref: str
    stage: Stage = Stage.TELLING
    errands: tuple[Tell | Consult, ...] = ()
    noting: Consult | None = None
    reports: tuple[PaymentOutcome, ...] = ()
    if_untaken: Mapping[str, PaymentOutcome] = field(default_factory=dict)
    """What else to report of each request, should the browser not take its answer."""


Subject: TypeAlias = Held | Flight | Placing | Notice


@dataclass(frozen=True, slots=True)
class State:
    terms: Terms
    knowledge: Knowledge = field(default_factory=Knowledge)
    subjects: Mapping[str, Subject] = field(default_factory=dict)
    closed: bool = False
    """To cards."""
    ended: bool = False
    rejected: Passage | None = None
    refusals_told: frozenset[tuple[str, str]] = field(default=frozenset(), repr=False)

    @property
    def flights(self) -> list[Flight]:
        return [subject for subject in self.subjects.values() if isinstance(subject, Flight)]

    @property
    def notices(self) -> set[str]:
        return {name for name, subject in self.subjects.items() if isinstance(subject, Notice)}

    @property
    def is_spent(self) -> bool:
        """Whether it has closed, and all that it held has been settled and reported."""
        return self.closed and not any(isinstance(each, Held | Notice) for each in self.subjects.values())

    @property
    def is_ordering(self) -> bool:
        """Whether an order is held, or has gone and has no receipt yet."""
        return any(
            (isinstance(each, Held) and each.order) or each.stage in (Stage.BOOKING, Stage.WATCHING)
            for each in self.subjects.values()
        )
