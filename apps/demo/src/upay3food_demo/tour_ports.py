"""What the tour needs from the command that runs it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, Protocol

from upay3food_domain.cards.forms.filling import FilledCard
from upay3food_domain.checkout.events import PaymentEvent, PaymentOutcome
from upay3food_domain.prices.report import PageReport
from upay3food_domain.reading.page_reading import PageReading
from upay3food_runtime.purchase_tracker import PurchaseStatus


class Buyer(Protocol):
    """The agent's guarded browser."""

    @property
    def events(self) -> tuple[PaymentEvent, ...]: ...

    def wait(self, timeout: float) -> PaymentOutcome: ...

    def read_checkout(self) -> PageReading: ...

    def request_purchase(self, note: str) -> PurchaseStatus: ...

    def purchase_status(self, purchase_id: str) -> PurchaseStatus: ...

    def fill_card(self, purchase_id: str) -> FilledCard: ...

    def cancel_purchase(self, purchase_id: str) -> PurchaseStatus: ...


class Owner(Protocol):
    """The card owner's client of the relay."""

    def purchases(self) -> Sequence[Mapping[str, Any]]: ...

    def approve(self, purchase_id: str) -> object: ...

    def deny(self, purchase_id: str) -> object: ...


class Narrator(Protocol):
    """Shows the tour to the user."""

    def heading(self, text: str) -> None: ...

    def step(self, actor: Literal["agent", "owner", "page", "upay3food"], action: str) -> None: ...

    def report(self, report: PageReport) -> None: ...

    def outcome(self, outcome: PaymentOutcome) -> None: ...

    def table(self, rows: Sequence[Sequence[str]], caption: str) -> None: ...
