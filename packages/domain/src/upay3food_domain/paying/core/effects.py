"""What the core asks of the world. Each effect but `Report` is answered by an input for its subject."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.events import PaymentEvent, PaymentOutcome
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.paying.core.changes import Change
from upay3food_domain.paying.core.inputs import Input


class Word(Enum):
    FAIL = auto()
    PROCEED = auto()
    WATCH = auto()
    """Proceed, and watch for the answer."""


@dataclass(frozen=True, slots=True)
class Examine:
    subject: str


@dataclass(frozen=True, slots=True)
class ReadPage:
    subject: str
    or_earlier: bool = False


@dataclass(frozen=True, slots=True)
class Consult:
    """Read an entry of the ledger, after making `change` to it atomically if there is one."""

    subject: str
    ref: str
    change: Change | None = None


@dataclass(frozen=True, slots=True)
class Post:
    """Hand the held `request` to the relay, once."""

    subject: str
    request: str
    page_origin: str


@dataclass(frozen=True, slots=True)
class Tell:
    """Settle held requests: fail them, let them go, or give them the processor's answer."""

    subject: str
    requests: tuple[str, ...]
    word: Word | Relayed
    why: PaymentOutcome | None = None
    """For the page's console."""


@dataclass(frozen=True, slots=True)
class Hear:
    """Wait for the answer to a request that was let go."""

    subject: str
    request: str
    platform: Platform | None


@dataclass(frozen=True, slots=True)
class Look:
    """Read the tab from which a request was last let go."""

    subject: str


@dataclass(frozen=True, slots=True)
class Alarm:
    seconds: float
    input: Input


@dataclass(frozen=True, slots=True)
class Report:
    event: PaymentEvent


Errand: TypeAlias = Examine | ReadPage | Consult | Post | Tell | Hear | Look
"""An effect that can block."""
Effect: TypeAlias = Errand | Alarm | Report
