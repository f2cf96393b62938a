"""From a page to the owner's answer."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from upay3food_domain.checkout.events import ApprovalNeeded
from upay3food_domain.errors import Upay3foodError
from upay3food_domain.paying.event_feed import EventFeed
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.purchases.approver import Approver, RelayUnreachable
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import MAX_PICTURE_BYTES, OtherPrices, Question
from upay3food_domain.reading.page_reading import PageReading

_LOOK_SECONDS = 2.0
_RETRY_SECONDS = 0.5
_REMEMBERED = 100


class Questions:
    """`welcome` is the relay's latest. `compare` sets a checkout beside the buyer's history."""

    def __init__(
        self, approvals: Approver, events: EventFeed, compare: Callable[[PageReading], Comparison | None]
    ) -> None:
        self.approvals, self.welcome = approvals, approvals.welcome()
        self.retired: tuple[str, ...] = ()
        self.closed = threading.Event()
        self._events, self._compare = events, compare
        self._asked: dict[str, Question] = {}

    def knows(self, shop: str | None) -> bool:
        return any(asked.merchant == shop for asked in self._asked.values())

    def refresh(self) -> None:
        """A placeholder that the relay has replaced may still be in a form, so it is `retired`."""
        old, new = self.welcome.placeholder, self.approvals.welcome()
        numbers = {*self.retired, *([old.number] if old else [])}
        self.retired = tuple(numbers - {new.placeholder.number if new.placeholder else ""})
        self.welcome = new

    def ask(
        self,
        shop: str,
        reading: PageReading,
        picture: Callable[[], bytes | None],
        *,
        note: str = "",
        anew: bool = False,
    ) -> Purchase:
        """A cart that has been asked for is likely approved by now, and is not kept waiting for a picture."""
        question = question_of(shop, reading, note)
        question.ensure_sound()
        taken = None
        if anew or not any(asked.covers(question) for asked in self._asked.values()):
            question, taken = replace(question, other_prices=self._other_prices(reading)), picture()
        fits = taken and len(taken) <= MAX_PICTURE_BYTES
        purchase = self.approvals.ask(question, taken if fits else None, anew=anew)
        self._asked = dict([*self._asked.items(), (purchase.id, purchase.question)][-_REMEMBERED:])
        return purchase

    def announce(self, purchase: Purchase) -> None:
        needed = ApprovalNeeded(
            purchase_id=purchase.id,
            approval_url=self.welcome.approval_url(purchase.id),
            merchant=purchase.question.merchant,
            total=purchase.question.total,
        )
        if self._events.so_far()[-1:] != (needed,):
            self._events.publish(needed)

    def wait(self, purchase: Purchase, seconds: float) -> Purchase:
        """Until it leaves its state. A relay that restarts meanwhile is asked again."""
        state, deadline = purchase.state, time.monotonic() + seconds
        while purchase.state is state and (left := deadline - time.monotonic()) > 0:
            try:
                purchase = self.approvals.find(purchase.id, unless=state, wait=min(left, _LOOK_SECONDS))
            except RelayUnreachable:
                if left <= _RETRY_SECONDS:
                    raise
                self.closed.wait(_RETRY_SECONDS)
            if self.closed.is_set():
                break
        return purchase

    def _other_prices(self, reading: PageReading) -> OtherPrices | None:
        with suppress(Upay3foodError):
            if (seen := self._compare(reading)) and seen.cheapest_other:
                return OtherPrices(seen.count, seen.cheapest_other.total_cents, seen.median_total_cents or 0)
        return None


def question_of(shop: str, reading: PageReading, note: str = "") -> Question:
    assert reading.quote
    return Question(merchant=shop, quote=reading.quote.quote, proof=reading.quote.proof, note=note)
