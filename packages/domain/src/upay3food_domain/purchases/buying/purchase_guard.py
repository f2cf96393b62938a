"""The guard of a browser whose every order and card needs the owner's approval."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import lru_cache

from upay3food_domain.cards.matching import HeldPlaceholder, Match
from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.checkout.browser import Pause
from upay3food_domain.checkout.events import RelayRefused, RequestFailed
from upay3food_domain.checkout.total_check import Approval
from upay3food_domain.errors import StorageError, Upay3foodError
from upay3food_domain.failure_reason import FailureReason
from upay3food_domain.paying.core.inputs import Examined
from upay3food_domain.paying.core.state import State, Terms
from upay3food_domain.paying.event_feed import EventFeed
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.guard import checked_timeout
from upay3food_domain.paying.orders.recognising import recognise
from upay3food_domain.paying.threads import start_thread
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.purchases.approver import Approver
from upay3food_domain.purchases.buying.addresses import is_a_banks_challenge, is_to_the_relay
from upay3food_domain.purchases.buying.admitting import Admission
from upay3food_domain.purchases.buying.purchase_payment import CoreParts, PurchasePayment
from upay3food_domain.purchases.buying.questions import Questions
from upay3food_domain.purchases.buying.recent_purchases import RecentPurchases
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.sent import CardSent
from upay3food_domain.web.requests import BrowserRequest

_NO_PURCHASE = State(Terms(injection_ref="", approval=Approval(), gates_orders=True))
_CARD_REMOVED = RelayRefused(
    injection_ref="",
    destination=None,
    page_origin=None,
    reason=RefusalReason.CARD_REMOVED,
    card_sent=CardSent.NO,
)
_OWNERS_PAGE = "upay3food keeps this browser from the owner's page. Give her the link instead."


class PurchaseGuard:
    """Finds each held request's purchase, and hands it to that purchase's core, which alone lets one go."""

    reads_pages = gates_orders = True

    def __init__(
        self,
        approvals: Approver,
        parts: CoreParts,
        compare: Callable[[PageReading], Comparison | None] = lambda _: None,
    ) -> None:
        checked_timeout(parts.timeout)
        self.events, self.lost_browser, self._parts = EventFeed(), False, parts
        self.questions = Questions(approvals, self.events, compare)
        self._recent = RecentPurchases(self.questions, parts, self.events.publish)
        self._earlier = {each.purchase.id for each in self._recent.newest_first}
        self._waiting: set[Pause] = set()

    @property
    def card_sent(self) -> CardSent:
        """Of this guard's own purchases: `maybe` if any is in doubt, else `yes` if any went."""
        return _worst(each.core.card_sent for each in self._own())

    @property
    def order_sent(self) -> CardSent:
        return _worst(each.core.order_sent for each in self._own())

    def holds(self, request: BrowserRequest) -> bool:
        if is_a_banks_challenge(request):
            start_thread(self._recent.tell_of_a_challenge)
        return (
            is_to_the_relay(request, self.questions.welcome.page_hosts)
            or self._examiner().match(request) is not Match.NOTHING
            or self._holds_a_retired_card(request)
            or recognise(request, self._parts.platforms) is not None
            or self._recent.that_sent(request) is not None
        )

    def settle(self, pause: Pause) -> None:
        request = pause.request
        if is_to_the_relay(request, self.questions.welcome.page_hosts):
            pause.explain(_OWNERS_PAGE)
            return pause.fail()
        if self._examiner().match(request).is_certain:
            with suppress(Upay3foodError):
                self.questions.refresh()
        if self._holds_a_retired_card(request):
            return self._stop(pause, _CARD_REMOVED)
        found = self._examiner().examine("", pause, _NO_PURCHASE)
        if not isinstance(found, Examined):
            resent = self._recent.that_sent(request)
            return resent.settle(pause) if resent else pause.proceed()
        if self._is_an_upload_elsewhere(request, found):
            return pause.proceed()
        if paying := self._recent.continued_by(request, found.order, found.page_origin or ""):
            return paying.settle(pause)
        if found.order and found.order.is_poll:
            return pause.proceed()
        return self._admit(Admission(pause, found))

    def close(self) -> None:
        self.questions.closed.set()
        for pause in self._waiting.copy():
            pause.fail()
        for each in self._recent.newest_first:
            each.core.close()

    def browser_lost(self) -> None:
        self.lost_browser = True
        self.finish(grace=0)

    def finish(self, grace: float = 3) -> None:
        """Close, give an order on its way `grace` seconds, report all that is known, and end the events."""
        self.close()
        for each in self._recent.newest_first:
            each.core.finish(grace)
        self.events.end()

    def flush(self) -> None:
        for each in self._recent.newest_first:
            each.core.flush()
        self.events.flush(10)

    def _admit(self, admission: Admission) -> None:
        pause, found, closed = admission.pause, admission.found, self.questions.closed
        if found.objection or closed.is_set():
            return self._stop(pause, admission.failure(found.objection or FailureReason.DETACHED))
        admission.read()
        if admission.leaves_a_cart():
            return pause.proceed()
        self.events.publish(admission.paused())
        self._waiting.add(pause)
        try:
            failure = admission.seek(self.questions, self._parts.timeout)
            if failure or closed.is_set() or admission.purchase is None:
                return self._stop(pause, failure or admission.failure(FailureReason.DETACHED))
            paying = self._recent.of(admission.purchase)
        except StorageError as error:
            return self._stop(pause, admission.failure(FailureReason.LEDGER_UNAVAILABLE, str(error)))
        finally:
            self._waiting.discard(pause)
        if self._holds_a_retired_card(pause.request):
            return self._stop(pause, _CARD_REMOVED)
        return paying.settle(pause, admission.views)

    def _is_an_upload_elsewhere(self, request: BrowserRequest, found: Examined) -> bool:
        """A body that cannot be searched is failed only at a shop where something is being bought."""
        is_unread = self._examiner().match(request) is Match.UNREADABLE
        is_elsewhere = is_unread and not self.questions.knows(found.page_origin)
        return is_elsewhere and recognise(request, self._parts.platforms) is None

    def _stop(self, pause: Pause, why: RequestFailed | RelayRefused) -> None:
        pause.explain(self._parts.explain(why))
        pause.fail()
        self.events.publish(why)

    def _examiner(self) -> Examiner:
        card, parts = self.questions.welcome.placeholder, self._parts
        return Examiner(
            _held(card.number) if card else None, _NO_PURCHASE.terms.approval, b"", parts.platforms
        )

    def _holds_a_retired_card(self, request: BrowserRequest) -> bool:
        return any(_held(number).match(request).is_certain for number in self.questions.retired)

    def _own(self) -> list[PurchasePayment]:
        return [each for each in self._recent.newest_first if each.purchase.id not in self._earlier]


@lru_cache(maxsize=16)
def _held(number: str) -> HeldPlaceholder:
    return HeldPlaceholder(number, "no purchase")


def _worst(sent: Iterable[CardSent]) -> CardSent:
    return max(sent, key=(CardSent.NO, CardSent.YES, CardSent.MAYBE).index, default=CardSent.NO)
