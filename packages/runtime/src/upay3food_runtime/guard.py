"""The guard of a browser, which connects the state machine to the browser, the ledger and the relay."""

import logging
from collections.abc import Callable
from functools import partial

from upay3food_domain.cards.matching import Match
from upay3food_domain.cards.wire import RefusalReason
from upay3food_domain.checkout.browser import LockedPress, Pause, TabView
from upay3food_domain.checkout.events import ApprovalNeeded, PaymentEvent, RelayRefused
from upay3food_domain.checkout.limits_approver import LimitsApprover
from upay3food_domain.checkout.machine import effects, inputs
from upay3food_domain.checkout.machine.inputs import EVERYONE, NOBODY, Input
from upay3food_domain.checkout.machine.notices import LEDGER_WAIT_SECONDS
from upay3food_domain.checkout.machine.one_pass import needs_examining
from upay3food_domain.checkout.machine.state import CardCall, Notice, OrderAttempt, Settings, State
from upay3food_domain.checkout.order_requests import platform_behind
from upay3food_domain.checkout.payment import Payment
from upay3food_domain.checkout.special_requests import is_a_banks_challenge, is_to_the_relay
from upay3food_domain.ledger.order_rules import order_ref
from upay3food_domain.message import Message
from upay3food_domain.prices.comparison import Comparison
from upay3food_domain.purchases.purchase import Purchase
from upay3food_domain.reading.page_reading import PageReading
from upay3food_domain.sent import CardSent
from upay3food_domain.web.origins import origin_of
from upay3food_domain.web.requests import BrowserRequest, Cause
from upay3food_runtime import earlier_runs
from upay3food_runtime.browser_effects import BrowserEffects
from upay3food_runtime.event_feed import EventFeed
from upay3food_runtime.loop import Loop
from upay3food_runtime.placeholders import Placeholders
from upay3food_runtime.pool import in_background
from upay3food_runtime.questions import Questions
from upay3food_runtime.record_effects import RecordEffects

_SETTLING_SECONDS = 10.0


class Guard:
    """Settles each press and request that it is given exactly once and in time, even if a dependency hangs.

    `compare` compares a checkout with the buyer's history, for the owner's page. With `once`, no card is sent
    after the first outcome.
    """

    def __init__(
        self,
        payment: Payment,
        *,
        compare: Callable[[PageReading], Comparison | None] = lambda _: None,
        once: bool = False,
    ) -> None:
        self.payment, self.events, self.lost_browser = payment, EventFeed(), False
        self.saw_a_bank_challenge = False
        self.locks_orders = payment.platforms is not None
        self.reads_pages = self.locks_orders or payment.approval.checks_total or payment.dry_run
        # The browser's adapter sets these two.
        self.tab_named: Callable[[str], TabView | None] = lambda _: None
        self.origin_of_visit: Callable[[str], str | None] = lambda _: None
        self._log = payment.logger or logging.getLogger("upay3food.paying")
        by_limits = LimitsApprover(payment)
        self.questions = Questions(payment.approver or by_limits, compare)
        self.placeholders = Placeholders(payment, self.questions)
        self._records = RecordEffects(payment, self.placeholders, self.questions, self._log)
        state = State(
            self._settings(once), purchases={} if payment.approver else {payment.purchase: by_limits.purchase}
        )
        for entry in (entries := earlier_runs.entries_to_load(payment)):
            state.ledger = state.ledger.having_seen(entry)
        self._browser = BrowserEffects(
            payment, self.placeholders, self.questions, lambda event: self.loop.feed(event)
        )
        self.loop: Loop = Loop(state, self._prepare, self.events, self._browser.abandon)
        self.events.subscribe(self._on_event)
        if payment.approver:
            for report in earlier_runs.reports_to_resend(entries, payment):
                self._records.queue_report(report)
            in_background(self.questions.outbox.flush)

    @property
    def card_sent(self) -> CardSent:
        """`maybe` if the card of any of this guard's purchases is in doubt, else `yes` if any was sent."""
        return self._sent(lambda purchase: purchase)

    @property
    def order_sent(self) -> CardSent:
        """The same for orders. One that the shop rejected does not count."""
        return self._sent(order_ref)

    def holds(self, request: BrowserRequest) -> bool:
        examiner, shop = self.placeholders.examiner, origin_of(request.url) or ""
        if examiner.platforms and (platform := platform_behind(request, examiner.platforms)):
            self._browser.platform_at[shop] = platform
        if is_a_banks_challenge(request):
            self._report_bank_challenge()
        return (
            self._why_it_never_goes(request) is not None
            or examiner.match(request)[0] is not Match.NOTHING
            or examiner.order_in(request) is not None
            or (
                examiner.may_order(request, self._browser.platform_at.get(shop))
                and needs_examining(self.loop.state, request, examiner.key_hash)
            )
        )

    def settle(self, pause: Pause) -> None:
        if why := self._why_it_never_goes(pause.request):
            pause.explain(str(why))
            pause.fail()
        else:
            self._browser.pauses[name := self.payment.new_id()] = pause
            self.loop.feed(inputs.Arrived(name))

    def settle_press(self, press: LockedPress) -> None:
        self._browser.presses[name := self.payment.new_id()] = press
        self.loop.feed(inputs.Arrived(name))

    def note_a_confirmation(self, tab: TabView, visit: str, *, follows_a_free_press: bool) -> None:
        """Check, in the background, a page that the lock takes for a confirmation."""
        if follows_a_free_press or self.loop.state.order_in(visit):
            read = partial(self._browser.read_confirmation, follows_a_free_press=follows_a_free_press)
            in_background(partial(read, self.payment.new_id(), tab, visit))

    def close(self) -> None:
        held = {*self._browser.pauses.copy(), *self._browser.presses.copy()}
        self.loop.feed(inputs.Closing(EVERYONE))
        self.loop.wait_for(
            lambda _: not held & {*self._browser.pauses, *self._browser.presses}, _SETTLING_SECONDS
        )
        self._wait_for_notices()

    def browser_lost(self) -> None:
        self.lost_browser = True
        self.finish(grace=0 if self.loop.state.is_ordering else None)

    def finish(self, grace: float | None = 3) -> None:
        """Close, publish all that is known, and end the events.

        A pending order or card call gets `grace` seconds before it is reported as in doubt. With None it is
        left running.
        """
        self.close()
        if grace is not None:
            self.loop.wait_for(
                lambda s: not (s.is_ordering or any(c.awaited for c in s.all(CardCall))), grace
            )
            self.loop.feed(inputs.GivingUp(EVERYONE))
        self.flush()
        self.questions.closed.set()
        self.events.end()

    def flush(self) -> None:
        """Wait until all that has been settled has also been published."""
        self._wait_for_notices()
        self.events.flush(_SETTLING_SECONDS)

    def _why_it_never_goes(self, request: BrowserRequest) -> Message | None:
        if is_to_the_relay(request, self.questions.info.page_hosts):
            return Message("agent.owners_page")
        is_an_order_link = self.locks_orders and request.cause is Cause.ORDER_LINK
        return Message("agent.order_link") if is_an_order_link else None

    def _settings(self, once: bool) -> Settings:
        payment = self.payment
        return Settings(
            timeout=payment.timeout,
            limits=None if payment.approver else payment.approval,
            purchase=payment.purchase,
            holds_a_card=bool(payment.approver or payment.placeholder),
            reads_pages=self.reads_pages and bool(payment.approver or payment.approval.checks_total),
            locks_orders=self.locks_orders,
            retry=payment.retry,
            once=once,
            dry_run=payment.dry_run,
        )

    def _prepare(self, effect: effects.BlockingEffect, state: State) -> Callable[[], Input | None]:
        browser, records = self._browser, self._records
        match effect:
            case effects.Examine():
                return partial(browser.examine, effect, state)
            case effects.ReadPage():
                return partial(browser.read_page, effect)
            case effects.FulfilOrFail():
                return partial(browser.fulfil_or_fail, effect)
            case effects.Release():
                return partial(browser.release, effect)
            case effects.CheckTab():
                return partial(browser.check_tab, effect)
            case effects.AskApprover():
                return partial(records.ask, effect, browser.tab_of(effect.subject).picture)
            case effects.FindPurchase():
                return partial(records.find, effect)
            case effects.BookOrder():
                browser.keep_tab(effect.subject, browser.tab_of(effect.subject))
                return partial(records.book, effect)
            case effects.Record():
                if effect.report:
                    records.queue_report(effect.report)
                return partial(records.record, effect)
            case effects.CallRelay():
                return partial(records.call_relay, effect, browser.pauses[effect.request].request)
            case effects.ReportUnapproved():
                return partial(records.report_unapproved, effect, browser.tab_of(effect.subject))
        assert isinstance(effect, effects.OfferPix)
        records.queue_pix(effect)
        return self.questions.outbox.flush

    def _wait_for_notices(self) -> None:
        self.loop.wait_for(lambda _: True, _SETTLING_SECONDS)
        owed = {notice.id for notice in self.loop.state.all(Notice)}
        self.loop.wait_for(lambda state: not owed & state.subjects.keys(), _SETTLING_SECONDS)

    def _sent(self, ref_of: Callable[[str], str]) -> CardSent:
        """The status in the ledger now, or the last one seen if the ledger does not answer quickly."""
        refs = [] if self.payment.dry_run else list(map(ref_of, self.loop.state.purchases))
        unread = set(refs)

        def read() -> None:
            for ref in refs:
                result = self._records.record(effects.Record(NOBODY, ref))
                unread.discard(ref)
                self.loop.feed(result)

        in_background(read)
        self.loop.wait_for(lambda _: not unread, LEDGER_WAIT_SECONDS)
        sent = map(self.loop.state.ledger.sent, refs)
        return max(sent, key=(CardSent.NO, CardSent.YES, CardSent.MAYBE).index, default=CardSent.NO)

    def _report_bank_challenge(self) -> None:
        self.saw_a_bank_challenge = True
        state = self.loop.state
        for purchase in [*state.purchases, *(order.purchase.id for order in state.all(OrderAttempt))][-1:]:
            self.questions.outbox.add(partial(self.questions.approver.bank_is_waiting, purchase))
            in_background(self.questions.outbox.flush)

    def _on_event(self, event: PaymentEvent) -> None:
        if isinstance(event, RelayRefused):
            ref = event.injection_ref
            self._log.warning(
                Message("guard.relay_refused", ref=ref, destination=event.destination, reason=event.reason)
            )
            if event.reason == RefusalReason.ACCOUNT_CHANGED and self.payment.approver:
                self.announce(self.loop.state.purchases[ref])

    def announce(self, purchase: Purchase) -> None:
        """Publish `ApprovalNeeded`, unless it is already the latest event."""
        needed = ApprovalNeeded.of(purchase, self.questions.info.approval_url(purchase.id))
        if self.events.so_far()[-1:] != (needed,):
            self.events.publish(needed)
