"""The work that the machine asks the runtime to do. Each result comes back as an input."""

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
class BlockingEffect:
    """An effect that runs on another thread. Its result goes to the subject with the id `subject`."""

    subject: str


class Examine(BlockingEffect):
    """Work out the `Facts` of a held press or request."""


@dataclass(frozen=True, slots=True)
class ReadPage(BlockingEffect):
    """Read the subject's page. With `in_full`, also survey its controls and terms."""

    shop: str
    fallback: Fallback
    in_full: bool


@dataclass(frozen=True, slots=True)
class AskApprover(BlockingEffect):
    """Put a question to the approver.

    With `anew`, ask even for a cart that was recently denied or ordered.
    """

    question: Question
    reading: PageReading | None
    anew: bool = False


@dataclass(frozen=True, slots=True)
class FindPurchase(BlockingEffect):
    """Fetch a purchase, waiting up to `seconds` for the owner to answer it."""

    purchase: str
    seconds: float = 0


@dataclass(frozen=True, slots=True)
class BookOrder(BlockingEffect):
    """Claim an order in the ledger and then at the approver. With `again`, only check an existing claim."""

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
class Record(BlockingEffect):
    """Apply `change` to a ledger entry atomically, or with no change read it. Then send any `report`."""

    ref: str
    change: Change | None = None
    report: OrderReport | None = None


@dataclass(frozen=True, slots=True)
class CallRelay(BlockingEffect):
    """Hand the held `request` to the relay, once."""

    request: str
    purchase: str
    page_origin: str


@dataclass(frozen=True, slots=True)
class FulfilOrFail(BlockingEffect):
    """Give held requests the processor's `answer`, or with none fail them.

    `why` is for the page's console.
    """

    held: tuple[str, ...]
    answer: Relayed | None = None
    why: RequestFailed | RelayRefused | None = None


@dataclass(frozen=True, slots=True)
class Release(BlockingEffect):
    """Deliver a press or send a request. The result goes to the subject, unless that is `NOBODY`."""

    held: str


@dataclass(frozen=True, slots=True)
class CheckTab(BlockingEffect):
    """Read the tab of a delivered `press`, and say whether the platform at `origin` is known."""

    press: str
    origin: str


@dataclass(frozen=True, slots=True)
class ReportUnapproved(BlockingEffect):
    """Tell the approver about an order that nobody approved."""

    question: Question
    receipt: Receipt


@dataclass(frozen=True, slots=True)
class OfferPix(BlockingEffect):
    """Give the approver the Pix code that the owner is to pay."""

    purchase: str
    code: str


@dataclass(frozen=True, slots=True)
class Publish:
    """Publish an event to the guard's subscribers."""

    event: PaymentEvent


Effect: TypeAlias = BlockingEffect | Publish
