"""What can happen to the machine. Each input names the subject that it concerns."""

from dataclasses import dataclass
from datetime import datetime

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.examining import Facts
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ShopResponse
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.ledger.entries import LedgerEntry
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question

EVERYONE = "*"
NOBODY = ""


@dataclass(frozen=True, slots=True)
class Input:
    subject: str


class Arrived(Input):
    """A press was locked, or a request paused. Its id is new, in every process that shares the ledger."""


@dataclass(frozen=True, slots=True)
class Examined(Input):
    facts: Facts | None
    """None if the request is none of our business."""


@dataclass(frozen=True, slots=True)
class PageRead(Input):
    page: CheckoutPage


@dataclass(frozen=True, slots=True)
class ApproverSaid(Input):
    purchase: Purchase
    approval_url: str = ""


@dataclass(frozen=True, slots=True)
class LedgerSaid(Input):
    entry: LedgerEntry
    now: datetime


@dataclass(frozen=True, slots=True)
class Failed(Input):
    """An effect was refused, or broke. A change that it was making may have been committed all the same."""

    reason: FailureReason
    cause: Detail | None = None


@dataclass(frozen=True, slots=True)
class RelaySaid(Input):
    """`echoes` is true when the answer holds the placeholder. `as_an_order` is what it says of one."""

    outcome: RelayOutcome
    echoes: bool = False
    as_an_order: ShopResponse | None = None


@dataclass(frozen=True, slots=True)
class BrowserTold(Input):
    """The `untaken` requests did not get their answer."""

    untaken: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class NotDelivered(Input):
    """The page provably did not get the press."""

    press: str


@dataclass(frozen=True, slots=True)
class ShopSaid(Input):
    request: str
    response: ShopResponse
    abandoned: bool = False


@dataclass(frozen=True, slots=True)
class Looked(Input):
    """The tab after that `press`. `page` is None while it is between pages."""

    press: str
    page: PageAfterOrder | None
    platform_is_known: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfirmationShown(Input):
    """A tab has come to show a confirmation or a Pix code, at whatever time."""

    visit: str
    page: PageAfterOrder
    question: Question
    follows_a_free_press: bool


class Due(Input):
    """The subject's `wake_at` has come."""


class OthersMoved(Input):
    """Another subject has changed, which a queued one may have been waiting for."""


class Superseded(Input):
    """A newer press in the same tab takes this one's place."""


class Closing(Input):
    """The payment has ended, or the browser has gone."""


class GivingUp(Input):
    """The process will wait for no more answers."""
