"""The port through which the agent's side asks the owner's relay."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Protocol

from upay3food_domain.cards.card import Card
from upay3food_domain.cards.destinations import Destination
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.purchases.purchase import Purchase, PurchaseState
from upay3food_domain.purchases.question import Question
from upay3food_domain.purchases.receipt import Receipt
from upay3food_domain.sent import CardSent


class RelayUnreachable(Upay3foodError):
    """No usable answer came. What was asked may have been done all the same."""


@dataclass(frozen=True, slots=True)
class ProcessorAddresses:
    """As much of a profile as the agent's side needs."""

    origins: tuple[str, ...]
    paths: tuple[str, ...]
    headers: tuple[str, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class RelayInfo:
    """What the relay tells any agent. The `placeholder` serves every purchase, and is None with no card.

    `holder` has the card's `name`, `cpf` and `postcode`, where the owner gave them.
    """

    page_url: str
    page_hosts: tuple[str, ...]
    placeholder: Card | None = None
    holder: Mapping[str, str] = field(default_factory=dict, repr=False)
    processors: tuple[ProcessorAddresses, ...] = ()

    def approval_url(self, purchase_id: str) -> str:
        return approval_url(self.page_url, purchase_id)

    def headers_for(self, url: str) -> tuple[str, ...]:
        """The request headers that the relay needs with a card that is sent to this address."""
        place = Destination.of(url)
        fitting = (
            p
            for p in self.processors
            if place and place.shop_at(p.origins) is not None and place.is_on(p.paths)
        )
        return next((processor.headers for processor in fitting), ())


def approval_url(page_url: str, purchase_id: str) -> str:
    return f"{page_url}/#{purchase_id}"


class Approver(Protocol):
    """The relay's purchases, as the agent's side sees them.

    Each raises RelayUnreachable, PurchaseRefused or InvalidInput, and is safe to call again.
    """

    def relay_info(self) -> RelayInfo: ...

    def ask(self, question: Question, picture: bytes | None = None, *, anew: bool = False) -> Purchase: ...

    def find(self, purchase_id: str, *, unless: PurchaseState | None = None, wait: float = 0) -> Purchase:
        """With `unless`, waits up to `wait` seconds for it to leave that state."""

    def cancel(self, purchase_id: str) -> Purchase: ...

    def claim(self, purchase_id: str, claim: str) -> Purchase:
        """An order may leave only once this has returned."""

    def report(self, purchase_id: str, claim: str, sent: CardSent, receipt: Receipt | None) -> Purchase:
        """`no` frees the approval only as the claim's first report."""

    def report_unapproved(
        self, question: Question, picture: bytes | None, receipt: Receipt | None
    ) -> Purchase:
        """An order went that no approval covered. Until the owner resolves it, the relay is paused."""

    def bank_is_waiting(self, purchase_id: str) -> Purchase: ...

    def offer_pix(self, purchase_id: str, code: str) -> Purchase: ...
