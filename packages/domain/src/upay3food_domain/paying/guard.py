"""The core behind the `RequestGuard` port. Every wait here is for a state of the core, and has a limit."""

import itertools
from dataclasses import replace

from upay3food_domain.cards.matching import Match
from upay3food_domain.checkout.browser import Pause
from upay3food_domain.checkout.events import PaymentOutcome
from upay3food_domain.clock import NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.paying.core.inputs import EVERYONE, Arrived, Closing, Deadline, Enquired, GivingUp, Once
from upay3food_domain.paying.core.knowledge import Knowledge
from upay3food_domain.paying.core.state import State, Terms
from upay3food_domain.paying.driver import Driver
from upay3food_domain.paying.errands import Books, Explain, PortErrands
from upay3food_domain.paying.event_feed import EventFeed
from upay3food_domain.paying.examining import Examiner
from upay3food_domain.paying.relaying import Relaying
from upay3food_domain.sent import CardSent
from upay3food_domain.web.requests import BrowserRequest

DEFAULT_TIMEOUT = 55.0
_LONGEST_TIMEOUT = 3600.0
_SETTLING_SECONDS = 10.0


class Guard:
    """Each request that it holds is settled once and in time, whatever hangs."""

    def __init__(
        self,
        terms: Terms,
        examiner: Examiner,
        *,
        timeout: float,
        new_id: NewId | None = None,
        books: Books | None = None,
        relaying: Relaying | None = None,
        explain: Explain | None = None,
    ) -> None:
        self.placeholder = examiner.placeholder
        self.purchase = terms.injection_ref
        self.approval = terms.approval
        self.events = EventFeed()
        self.lost_browser = False
        self._timeout = checked_timeout(timeout)
        self._examiner = examiner
        self._numbers = itertools.count()
        self._new_id = new_id or (lambda: str(next(self._numbers)))
        self._errands = PortErrands(examiner, books, relaying, timeout, explain or _by_its_reason)
        terms, knowledge = replace(terms, gates_orders=examiner.platforms is not None), Knowledge()
        # A ledger that cannot be opened is an error now, before anything is held.
        for ref in (terms.injection_ref, terms.order_ref):
            knowledge = knowledge.having_seen(books.ledger.entry(ref)) if books else knowledge
        self._driver = Driver(State(terms, knowledge), self._errands, self.events)

    @property
    def card_sent(self) -> CardSent:
        """What the ledger says now, or what it last said if it does not answer in a moment."""
        return self._enquire(self.purchase) if self.placeholder else CardSent.NO

    @property
    def order_sent(self) -> CardSent:
        """The same for the order. One that the shop rejected does not count."""
        terms = self._driver.state.terms
        return self._enquire(terms.order_ref) if terms.gates_orders else CardSent.NO

    @property
    def gates_orders(self) -> bool:
        return self._driver.state.terms.gates_orders

    @property
    def is_ordering(self) -> bool:
        return self._driver.state.is_ordering

    @property
    def reads_pages(self) -> bool:
        terms = self._driver.state.terms
        return self.approval.checks_total or terms.dry_run or terms.gates_orders

    def holds(self, request: BrowserRequest) -> bool:
        is_card = self._examiner.match(request) is not Match.NOTHING
        return is_card or self._examiner.order_in(request, self._driver.state) is not None

    def settle(self, pause: Pause) -> None:
        request, pauses = self._new_id(), self._errands.pauses
        pauses[request] = pause
        try:
            self._driver.feed(Arrived(request))
            self._driver.wait_for(lambda _: request not in pauses, self._timeout)
        finally:
            self._driver.feed(Deadline(request))
        self._driver.wait_for(lambda _: request not in pauses, _SETTLING_SECONDS)
        self._wait_for_reports()

    def close(self) -> None:
        pauses = self._errands.pauses
        held = set(pauses.copy())
        self._driver.feed(Closing(EVERYONE))
        self._driver.wait_for(lambda _: not any(request in pauses for request in held), _SETTLING_SECONDS)
        self._wait_for_reports()

    def close_at_first_outcome(self) -> None:
        """From the first outcome on no call is made, but one that is in flight still answers its page."""
        self._driver.feed(Once(EVERYONE))

    @property
    def is_spent(self) -> bool:
        """Whether that outcome has come, and all that was held has been settled."""
        return self._driver.state.terms.once and self._driver.state.is_spent

    def browser_lost(self) -> None:
        self.lost_browser = True
        self.close()
        self.events.end()

    def finish(self, grace: float = 3) -> None:
        """Close, report all that is known, and end the events.

        A call in flight, unless every request for it has timed out, or an order gets `grace` seconds.
        """
        self.close()
        self._driver.wait_for(
            lambda state: not (state.is_ordering or any(flight.awaited for flight in state.flights)), grace
        )
        self._driver.feed(GivingUp(EVERYONE))
        self.flush()
        self.events.end()

    def flush(self) -> None:
        """Wait until every request that has been settled has also been reported."""
        self._wait_for_reports()
        self.events.flush(_SETTLING_SECONDS)

    def _wait_for_reports(self) -> None:
        owed = self._driver.state.notices
        self._driver.wait_for(lambda state: not owed & state.notices, _SETTLING_SECONDS)

    def _enquire(self, ref: str) -> CardSent:
        if not self._driver.state.terms.dry_run:
            self._driver.feed(Enquired(enquiry := f"enquiry {next(self._numbers)}", ref))
            self._driver.wait_for(lambda state: enquiry not in state.subjects, _SETTLING_SECONDS)
        return self._driver.state.knowledge.sent(ref)


def checked_timeout(timeout: float) -> float:
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise InvalidInput(f"the timeout must be more than 0 and at most {_LONGEST_TIMEOUT:.0f} seconds")
    return timeout


def _by_its_reason(outcome: PaymentOutcome) -> str:
    return f"upay3food stopped a request ({getattr(outcome, 'reason', 'failed')})."
