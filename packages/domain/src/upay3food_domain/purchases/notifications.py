"""What is worth a notification. A purchase records what was told of it, so that each thing is told once."""

from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum, auto

from upay3food_domain.money import Money
from upay3food_domain.purchases.purchase import SPENT, Purchase, PurchaseState
from upay3food_domain.purchases.standing import Standing, standing_of


class Topic(StrEnum):
    """What a notification is about."""

    UNAPPROVED = auto()
    ACCOUNT = auto()
    QUESTION = auto()
    OTHER_TOTAL = auto()
    PIX = auto()
    PIX_WITHHELD = auto()
    BANK = auto()
    DOUBT = auto()


@dataclass(frozen=True, slots=True)
class Notification:
    topic: Topic
    purchase: Purchase
    language: str

    @property
    def total(self) -> Money | None:
        """The latest known: the Pix code's, the confirmed one, the one that went, or the one asked."""
        purchase, pix, receipt = self.purchase, self.purchase.pix, self.purchase.receipt
        if self.topic is Topic.PIX and pix and pix.amount_cents:
            return Money(pix.amount_cents)
        if receipt is None or purchase.state is PurchaseState.ASKED:
            return purchase.total
        return receipt.confirmed_total or receipt.approved_total or purchase.total


def pending_topics(purchase: Purchase, now: datetime) -> list[Topic]:
    """The gravest first."""
    standing = standing_of(purchase, now)
    if standing is Standing.UNAPPROVED:
        holds = {Topic.UNAPPROVED: True}
    elif standing is Standing.ASKED:
        holds = {Topic.ACCOUNT: purchase.new_account is not None, Topic.QUESTION: True}
    elif purchase.state in SPENT and purchase.said_paid is None:
        holds = {
            Topic.ACCOUNT: purchase.new_account is not None,
            Topic.OTHER_TOTAL: bool(purchase.receipt and purchase.receipt.total_differs),
            Topic.PIX: standing is Standing.PIX_TO_PAY,
            Topic.PIX_WITHHELD: purchase.pix is not None and purchase.pix.code is None,
            Topic.BANK: standing is Standing.BANK_WAITING,
            Topic.DOUBT: standing is Standing.UNKNOWN,
        }
    else:
        return []
    return [topic for topic, is_so in holds.items() if is_so and topic not in purchase.told]
