"""What the machine asks of the world. An effect's result is an input for its subject."""

from dataclasses import dataclass
from typing import TypeAlias

from upay3food_domain.cards.wire import Relayed
from upay3food_domain.checkout.checkout_page import Fallback
from upay3food_domain.checkout.events import PaymentEvent, RelayRefused, RequestFailed
from upay3food_domain.ledger.changes import Change, Claim
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.sent import CardSent


@dataclass(frozen=True, slots=True)
class Work:
    """An effect that may block."""

    subject: str


class Examine(Work):
    pass


@dataclass(frozen=True, slots=True)
class ReadPage(Work):
    """With `in_full`, the lock's survey of the page comes too."""

    shop: str
    fallback: Fallback
    in_full: bool


@dataclass(frozen=True, slots=True)
class Ask(Work):
    question: Question
    reading: PageReading | None
    anew: bool = False


@dataclass(frozen=True, slots=True)
class FindPurchase(Work):
    """Waits up to `seconds` for the owner to answer it."""

    purchase: str
    seconds: float = 0


@dataclass(frozen=True, slots=True)
class Book(Work):
    """Put an order in the ledger and then claim it at the approver. `again` only checks that it stands."""

    purchase: str
    claim: Claim
    again: bool = False


@dataclass(frozen=True, slots=True)
class OrderReport:
    """How a claimed order ended, for the approver."""

    purchase: str
    claim: str
    sent: CardSent
    receipt: Receipt | None = None


@dataclass(frozen=True, slots=True)
class Record(Work):
    """Make `change` to an entry of the ledger, atomically, or with none just read it."""

    ref: str
    change: Change | None = None
    report: OrderReport | None = None


@dataclass(frozen=True, slots=True)
class CallRelay(Work):
    """Hand the held `request` to the relay, once."""

    request: str
    purchase: str
    page_origin: str


@dataclass(frozen=True, slots=True)
class Answer(Work):
    """Give held requests the processor's answer, or with none stop them. `why` is for the page's console."""

    held: tuple[str, ...]
    answer: Relayed | None = None
    why: RequestFailed | RelayRefused | None = None


@dataclass(frozen=True, slots=True)
class LetGo(Work):
    """Deliver a press or release a request. The subject hears what comes of it, unless it is nobody."""

    held: str


@dataclass(frozen=True, slots=True)
class Look(Work):
    """Read the tab of a `press` that was booked, and say whether the platform at `origin` is known."""

    press: str
    origin: str


@dataclass(frozen=True, slots=True)
class ReportUnapproved(Work):
    question: Question
    receipt: Receipt


@dataclass(frozen=True, slots=True)
class OfferPix(Work):
    purchase: str
    code: str


@dataclass(frozen=True, slots=True)
class Publish:
    event: PaymentEvent


Effect: TypeAlias = Work | Publish
