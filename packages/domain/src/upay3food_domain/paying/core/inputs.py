"""What can happen to the core. Each input names the subject that it concerns."""

from dataclasses import dataclass, field
from datetime import datetime

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.checkout.events import Rehearsal
from upay3food_domain.checkout.shop_response import ShopResponse
from upay3food_domain.checkout.total_check import TotalCheck
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.ledger.entries import LedgerEntry
from upay3food_domain.paying.orders.recognising import OrderRequest
from upay3food_domain.paying.orders.sighting import Sighting

EVERYONE = "*"
NOBODY = ""


@dataclass(frozen=True, slots=True)
class Input:
    subject: str


class Arrived(Input):
    """A request was paused. Its id is new, in every process that shares the ledger."""


@dataclass(frozen=True, slots=True)
class Enquired(Input):
    """Someone wants to know what the ledger says now."""

    ref: str


class Spared(Input):
    """The request is none of our business."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Examined(Input):
    """The origins are fit to show. With an `objection` the request must be failed."""

    destination: str | None
    page_origin: str | None
    key_hash: str = field(default="", repr=False)
    objection: FailureReason | None = None
    rehearsal: Rehearsal | None = None
    order: OrderRequest | None = None
    as_an_order: OrderRequest | None = None
    """What a card's request would be without the card."""
    is_checked_again: bool = False
    """Whether the total is checked once more before any money moves, as at the order after a card's token."""


@dataclass(frozen=True, slots=True)
class PageRead(Input):
    check: TotalCheck


@dataclass(frozen=True, slots=True)
class LedgerSaid(Input):
    entry: LedgerEntry
    now: datetime


@dataclass(frozen=True, slots=True)
class LedgerFailed(Input):
    """A change may have been committed all the same."""

    cause: str
    reason: FailureReason = FailureReason.LEDGER_UNAVAILABLE


@dataclass(frozen=True, slots=True)
class RelaySaid(Input):
    """`echoes` is true when the answer holds the placeholder."""

    outcome: RelayOutcome
    echoes: bool = False


@dataclass(frozen=True, slots=True)
class Told(Input):
    """The browser has heard. The `untaken` requests did not get their answer, or were not let go."""

    requests: tuple[str, ...] = ()
    untaken: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class ShopSaid(Input):
    request: str
    hearing: ShopResponse


@dataclass(frozen=True, slots=True)
class Looked(Input):
    sighting: Sighting | None


@dataclass(frozen=True, slots=True)
class Broke(Input):
    """An effect ended in a fault of ours."""

    cause: str


class Due(Input):
    """The time that the subject asked to wait has passed."""


class LeaseDue(Input):
    """It is time to tell the ledger that the flight is alive."""


class Deadline(Input):
    """The request has been held for as long as it may be."""


class Once(Input):
    """From now on, the first outcome closes the payment."""


class Closing(Input):
    """The payment has ended, or the browser has gone."""


class GivingUp(Input):
    """The process will wait for no more answers."""
