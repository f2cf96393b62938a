"""One approved purchase in the browser: its own paying core, and what the owner hears of it afterwards."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, cast

from upay3food_domain.cards.matching import HeldPlaceholder
from upay3food_domain.cards.wire import RefusalReason, Relay
from upay3food_domain.checkout.browser import PageViews, Pause
from upay3food_domain.checkout.events import Ordered, PaymentEvent, RelayRefused, RequestPaused
from upay3food_domain.checkout.platforms import Platform
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.ledger.entries import Ledger
from upay3food_domain.paying.core.state import Terms
from upay3food_domain.paying.errands import Books, Explain
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.guard import Guard
from upay3food_domain.paying.relaying import Relaying
from upay3food_domain.paying.threads import start_thread
from upay3food_domain.purchases.buying.claiming import ClaimingLedger
from upay3food_domain.purchases.buying.questions import Questions, question_of
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.reading.page import Page
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.reading.reader import read_page
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import ShopAnswer

_PIX_LOOKS, _PIX_SECONDS = 8, 2.0


@dataclass(frozen=True, slots=True, kw_only=True)
class CoreParts:
    """What every purchase's core is made with."""

    relay: Relay
    ledger: Ledger
    key_secret: bytes = field(repr=False)
    clock: Clock
    new_id: NewId
    platforms: tuple[Platform, ...]
    explain: Explain
    timeout: float


class PurchasePayment:
    """`press` is the use of the order button under which its order went."""

    def __init__(
        self,
        purchase: Purchase,
        questions: Questions,
        parts: CoreParts,
        publish: Callable[[PaymentEvent], None],
    ) -> None:
        self.purchase, self.card = purchase, questions.welcome.placeholder
        self.ledger = ClaimingLedger(parts.ledger, questions.approvals, purchase.id)
        self.press: str | None = None
        self.pix_code: str | None = None
        self.released: Pause | None = None
        self._questions, self._publish, self._looking = questions, publish, threading.Lock()
        asked, held = purchase.question, HeldPlaceholder(self.card.number, purchase.id) if self.card else None
        approval = Approval(max_total=asked.total, merchant=asked.merchant, min_proof=asked.proof)
        relaying = None
        if held:
            relaying = Relaying(
                held,
                parts.relay,
                transaction_id=purchase.id,
                profile_id="any",
                forward_headers=questions.welcome.headers_for,
            )
        self.core = Guard(
            Terms(injection_ref=purchase.id, approval=approval),
            Examiner(held, approval, parts.key_secret, parts.platforms, covers=self._covers),
            timeout=parts.timeout,
            new_id=parts.new_id,
            books=Books(self.ledger, parts.clock, logging.getLogger("upay3food.paying")),
            relaying=relaying,
            explain=parts.explain,
        )
        self.core.events.subscribe(self._hear)

    def settle(self, pause: Pause, views: PageViews | None = None) -> None:
        """`views` are those in which the purchase was recognised."""
        self.core.settle(cast(Pause, _Watched(pause, self, views)))

    def _covers(self, reading: PageReading) -> bool:
        asked = self.purchase.question
        return asked.covers(question_of(asked.merchant, reading))

    def _hear(self, event: PaymentEvent) -> None:
        if not isinstance(event, RequestPaused):
            self._publish(event)
        if isinstance(event, Ordered):
            start_thread(self._pass_on_pix)
        elif isinstance(event, RelayRefused) and event.reason == RefusalReason.ACCOUNT_CHANGED:
            self._questions.announce(self.purchase)

    def _pass_on_pix(self) -> None:
        """A shop may take some seconds over the code. The relay checks it against the receipt."""
        with self._looking:
            for _ in range(_PIX_LOOKS):
                with suppress(Upay3foodError):
                    if self.pix_code is None and self.released:
                        self.released.page_after()
                    if self.pix_code and not self.ledger.owes_news:
                        self._questions.approvals.offer_pix(self.purchase.id, self.pix_code)
                        return
                if self._questions.closed.wait(_PIX_SECONDS):
                    return


class _Watched:
    """A pause, which also notes for the owner what the core does not keep."""

    def __init__(self, pause: Pause, paying: PurchasePayment, views: PageViews | None) -> None:
        self._pause, self._paying, self._views = pause, paying, views

    def __getattr__(self, name: str) -> Any:
        return getattr(self._pause, name)

    def views(self) -> PageViews:
        return self._views or self._pause.views()

    def release(self) -> bool:
        if press := self._pause.request.press:
            self._paying.press = press.id
        self._paying.released = cast(Pause, self)
        return self._pause.release()

    def answer(self, timeout: float) -> ShopAnswer:
        answer = self._pause.answer(timeout)
        self._paying.ledger.status = answer.status
        return answer

    def page_after(self) -> Page | None:
        if (page := self._pause.page_after()) and self._paying.pix_code is None:
            is_the_shops = origin_of(page.url or "") == self._paying.purchase.question.merchant
            self._paying.pix_code = read_page(page).pix_code if is_the_shops else None
        return page
