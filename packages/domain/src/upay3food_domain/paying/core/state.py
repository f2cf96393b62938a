"""All that the core remembers. Its subjects are held requests, flights and notices, each at one stage."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import TypeAlias

from upay3food_domain.paying.core.effects import Consult, Tell
from upay3food_domain.paying.core.knowledge import Knowledge
from upay3food_domain.paying.events import PaymentOutcome, Rehearsal
from upay3food_domain.paying.failure_reason import FailureReason
from upay3food_domain.paying.total_check import Approval, TotalCheck
from upay3food_domain.paying.wire import RelayOutcome


class Stage(Enum):
    """What a subject waits for."""

    EXAMINING = auto()
    """A held request, for its origins and what it carries."""
    ASKING = auto()
    """A held request, for the ledger."""
    READING = auto()
    """A held request, for its page."""
    WAITING = auto()
    """A held request, for another one's flight to end."""
    ABOARD = auto()
    """A held request, for its own flight."""
    CLAIMING = auto()
    """A flight, for its place in the ledger. Nothing has left."""
    POSTING = auto()
    """A flight, for the relay."""
    BACKING_OFF = auto()
    """A flight, for its next try."""
    TELLING = auto()
    """A notice, for the browser to take the settlement."""
    NOTING = auto()
    """A notice, for the ledger."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Terms:
    """With `once`, nothing new leaves after the first outcome. A `dry_run` has no ledger or relay."""

    injection_ref: str
    approval: Approval
    retry: bool = False
    once: bool = False
    dry_run: bool = False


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
    flight: str | None = None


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


Subject: TypeAlias = Held | Flight | Notice


@dataclass(frozen=True, slots=True)
class State:
    terms: Terms
    knowledge: Knowledge = field(default_factory=Knowledge)
    subjects: Mapping[str, Subject] = field(default_factory=dict)
    closed: bool = False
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
        return self.closed and len(self.subjects) == len(self.flights)
