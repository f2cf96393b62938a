"""Puts questions to the approver, and waits for the owner's answers."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from upay3food_domain.errors import Upay3foodError
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.purchases.approver import Approver, RelayUnreachable
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.purchases.question import MAX_PICTURE_BYTES, OtherPrices, Question
from upay3food_domain.reading.page_reading import PageReading
from upay3food_runtime.outbox import Outbox

OnAsked = Callable[[Purchase, PageReading | None], object]

_POLL_SECONDS = 2.0
_RETRY_SECONDS = 0.5
_REMEMBERED = 100


class Questions:
    """A guard's connection to its approver.

    `info` is what the relay last said about itself and its card. `compare` compares a checkout with the
    buyer's history.
    """

    def __init__(self, approver: Approver, compare: Callable[[PageReading], Comparison | None]) -> None:
        self.approver, self.info = approver, approver.relay_info()
        self.closed = threading.Event()
        self.outbox = Outbox(self.closed)
        self.on_asked: OnAsked = lambda *_: None
        """Called with each purchase before its answer is acted on. It must not raise."""
        self._compare = compare
        self._asked: dict[str, Purchase] = {}

    @property
    def shops(self) -> set[str]:
        return {purchase.question.merchant for purchase in self._asked.values()}

    def ask(
        self,
        question: Question,
        reading: PageReading | None,
        picture: Callable[[], bytes | None],
        *,
        anew: bool = False,
    ) -> Purchase:
        """Ask for a purchase.

        The picture and the comparison take time, and are skipped for a cart already asked for.
        """
        question.ensure_sound()
        self.outbox.flush()
        taken, has_an_owner = None, bool(self.info.page_url)
        if has_an_owner and (anew or not any(each.covers(question) for each in self._asked.values())):
            question, taken = replace(question, other_prices=self._other_prices(reading)), picture()
        purchase = self.approver.ask(question, within_size_limit(taken), anew=anew)
        self._asked = dict([*self._asked.items(), (purchase.id, purchase)][-_REMEMBERED:])
        self.on_asked(purchase, reading)
        return purchase

    def wait(self, purchase: Purchase, seconds: float) -> Purchase:
        """Wait until the purchase changes state.

        An unreachable relay is tried again, since it may be restarting.
        """
        state, deadline = purchase.state, time.monotonic() + seconds
        while purchase.state is state and (left := deadline - time.monotonic()) > 0:
            try:
                purchase = self.approver.find(purchase.id, unless=state, wait=min(left, _POLL_SECONDS))
            except RelayUnreachable:
                if left <= _RETRY_SECONDS:
                    raise
                self.closed.wait(_RETRY_SECONDS)
            if self.closed.is_set():
                break
        return purchase

    def _other_prices(self, reading: PageReading | None) -> OtherPrices | None:
        with suppress(Upay3foodError):
            if reading and (seen := self._compare(reading)) and seen.cheapest_other:
                return OtherPrices(seen.count, seen.cheapest_other.total_cents, seen.median_total_cents or 0)
        return None


def within_size_limit(picture: bytes | None) -> bytes | None:
    return picture if picture and len(picture) <= MAX_PICTURE_BYTES else None
