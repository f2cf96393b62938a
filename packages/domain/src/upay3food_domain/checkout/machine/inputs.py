"""The inputs of the state machine."""

from dataclasses import dataclass
from datetime import datetime

from upay3food_domain.cards.wire import RelayOutcome
from upay3food_domain.checkout.checkout_page import CheckoutPage
from upay3food_domain.checkout.examiner import Facts
from upay3food_domain.checkout.page_after_order import PageAfterOrder
from upay3food_domain.checkout.shop_response import ShopResponse
from upay3food_domain.failure_reason import Detail, FailureReason
from upay3food_domain.ledger.entries import LedgerEntry
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import Question

EVERYONE = "*"
"""The subject of an input for every subject that can take it."""
NOBODY = ""
"""The subject of an effect whose result is not needed."""


@dataclass(frozen=True, slots=True)
class Input:
    """Something that happened to the subject with the id `subject`."""

    subject: str


class Arrived(Input):
    """A press was locked, or a request paused. Its id is unique among all processes that share the ledger."""


@dataclass(frozen=True, slots=True)
class Examined(Input):
    facts: Facts | None
    """None if the request can neither carry a card nor place an order."""


@dataclass(frozen=True, slots=True)
class PageRead(Input):
    page: CheckoutPage


@dataclass(frozen=True, slots=True)
class ApproverAnswered(Input):
    purchase: Purchase
    approval_url: str = ""


@dataclass(frozen=True, slots=True)
class LedgerAnswered(Input):
    entry: LedgerEntry
    now: datetime


@dataclass(frozen=True, slots=True)
class Failed(Input):
    """An effect was refused, or raised. A change that it was making may still have been committed."""

    reason: FailureReason
    cause: Detail | None = None


@dataclass(frozen=True, slots=True)
class RelayAnswered(Input):
    """A call to the relay has ended."""

    outcome: RelayOutcome
    echoes: bool = False
    """The processor's response holds the placeholder."""
    order_response: ShopResponse | None = None
    """What that response says about the order."""


@dataclass(frozen=True, slots=True)
class RequestsSettled(Input):
    """The browser was told to fulfil or fail requests. Those in `not_fulfilled` did not get a response."""

    not_fulfilled: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class NotDelivered(Input):
    """The page provably did not get the press."""

    press: str


@dataclass(frozen=True, slots=True)
class ShopAnswered(Input):
    """A request of an order has got its response, or has ended without one."""

    request: str
    response: ShopResponse
    abandoned: bool = False


@dataclass(frozen=True, slots=True)
class TabChecked(Input):
    """What the tab shows after that `press`. `page` is None while the tab is navigating."""

    press: str
    page: PageAfterOrder | None
    platform_is_known: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class ConfirmationShown(Input):
    """A tab has started to show a confirmation or a Pix code, whether or not an order was expected."""

    visit: str
    page: PageAfterOrder
    question: Question
    follows_a_free_press: bool


class TimerDue(Input):
    """The subject's `wake_at` has come."""


class OthersChanged(Input):
    """Another subject has changed, which a queued one may have been waiting for."""


class Superseded(Input):
    """A newer press in the same tab takes this one's place."""


class Closing(Input):
    """The payment has ended, or the browser has gone."""


class GivingUp(Input):
    """The process will wait for no more answers."""
