"""What one page adds to the record, and the report on it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from upay3food_domain.clock import Clock, NewId
from upay3food_domain.prices import carts
from upay3food_domain.prices.carts import Recording
from upay3food_domain.prices.comparison import SeenTotal
from upay3food_domain.prices.filing import digest
from upay3food_domain.prices.forgotten import Forgotten, Visit
from upay3food_domain.prices.menu_memory import MenuMemory
from upay3food_domain.prices.menu_pages import MenuPages
from upay3food_domain.prices.observation import STAGES, MarketObservation, in_utc
from upay3food_domain.prices.order_book import OrderBook
from upay3food_domain.prices.orders import Unmatched, order_ref
from upay3food_domain.prices.past_orders import PastOrder, is_to_come
from upay3food_domain.prices.pix_check import PixCheck, check_pix
from upay3food_domain.prices.report import PageReport
from upay3food_domain.prices.report_comparisons import with_comparisons
from upay3food_domain.prices.shops import best_known, same_shop
from upay3food_domain.prices.stores import ObservationStore
from upay3food_domain.prices.tabs import TabCheckout, Tabs
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import Merchant, OrderRecord, PageContext, PageReading


@dataclass(frozen=True, slots=True)
class Recorder:
    """Records one page's reading, and builds its report."""

    carts: ObservationStore
    menus: MenuMemory
    menu_pages: MenuPages
    orders: OrderBook
    tabs: Tabs
    forgotten: Forgotten
    observer_id: str
    clock: Clock
    new_id: NewId
    comparison_days: float

    def consider(self, visit: Visit, record: bool, imported: bool) -> PageReport:
        page, tab = visit.page, visit.tab
        in_utc(page.observed_at, "observed_at")
        forgotten = record and self.forgotten.holds_back(visit)
        save = record and not forgotten
        report = PageReport(reading=page, merchant=page.merchant, effect="forgotten" if forgotten else None)
        report = self.menu_pages.add_to(report, visit, save, imported)
        if page.pix_code:
            checkout = self.orders.checkout_of_pix(page, tab, save)
            report = replace(report, pix=self.checked_against(page.pix_code, checkout))
        if page.past_order:
            report = self._with_past_order(report, page.past_order, save)
        elif page.context is PageContext.ORDER_CONFIRMATION:
            report = self._with_order(report, self.orders.confirm(page, tab, save), save)
        cart = None
        if isinstance(page.quote, ValidQuote) and not (page.past_order and not report.ordered):
            report, cart = self._with_quote(report, page.quote, save and page.context in STAGES)
        if save:
            self._note_tab(visit, report, cart)
        return replace(report, not_ordered_because="forgotten") if forgotten and page.past_order else report

    def checked_against(self, code: str, checkout: MarketObservation | Unmatched) -> PixCheck:
        if isinstance(checkout, str):
            return replace(check_pix(code), no_checkout_because=checkout)
        return replace(check_pix(code, checkout.quote.total), checkout=SeenTotal.of(checkout, self.clock()))

    def _with_order(self, report: PageReport, order: Recording | Unmatched, save: bool) -> PageReport:
        if isinstance(order, str):
            return replace(report, not_ordered_because=order)
        return replace(
            report,
            ordered=SeenTotal.of(order.cart, self.clock()),
            effect=order.effect if save else report.effect,
            observation=order.cart if save and order.changes else None,
        )

    def _with_past_order(self, report: PageReport, said: OrderRecord, save: bool) -> PageReport:
        page, ref = report.reading, order_ref(report.reading.url)
        total = page.quote.offered if page.quote else None
        if said.placed_at is None or total is None or is_to_come(said.placed_at.astimezone(), self.clock()):
            because: Unmatched = "no_date" if total else "no_total"
            return replace(report, not_ordered_because="cancelled" if said.cancelled else because)
        at = in_utc(said.placed_at.astimezone(), "placed_at")
        # Two tabs that open one order at once must save one row.
        own_id = digest(self.observer_id, page.source, ref or [at.isoformat(), total.cents])
        if isinstance(page.quote, ValidQuote) and not said.cancelled:
            state = self._state(page, page.quote, at)
            order = replace(state, id=own_id, merchant=self._on_a_menu(state), ordered_at=at, order_ref=ref)
            return self._with_order(report, self.orders.place(page, order, save), save)
        past = PastOrder(
            id=digest(own_id),
            source=page.source,
            merchant=page.merchant,
            ordered_at=at,
            total_cents=total.cents,
            currency=total.currency,
            cancelled=said.cancelled,
            order_ref=ref,
        )
        if save:
            report = replace(report, effect="new" if self.orders.add_past([past]) else "unchanged")
        return replace(report, past_order=past, not_ordered_because="cancelled" if said.cancelled else None)

    def _with_quote(
        self, report: PageReport, quote: ValidQuote, save: bool
    ) -> tuple[PageReport, MarketObservation]:
        page, order = report.reading, report.ordered
        state = self._state(page, quote, order.observed_at if order else page.observed_at)
        # Under its cart's id, so that the page is never compared with another state of itself.
        if order:
            state = replace(state, id=order.id, merchant=order.merchant)
        else:
            recording = self._record(state, save)
            state = replace(state, id=recording.cart.id, merchant=recording.cart.merchant)
            if save:
                changed = recording.cart if recording.changes else None
                report = replace(report, effect=recording.effect, observation=changed)
        return with_comparisons(
            report, state, self.carts, self.menus, self.comparison_days, self.clock()
        ), state

    def _state(self, page: PageReading, quote: ValidQuote, at: datetime) -> MarketObservation:
        return MarketObservation(
            id=self.new_id(),
            observer_id=self.observer_id,
            source=page.source,
            merchant=page.merchant,
            quote=quote,
            stage=page.context if page.context in STAGES else PageContext.CHECKOUT,
            started_at=at,
            observed_at=at,
            top_up_cents=max(0, self.menus.minimum_for(page) - quote.subtotal_cents),
        )

    def _record(self, state: MarketObservation, save: bool) -> Recording:
        named = replace(state, merchant=self._on_a_menu(state))

        def judge(around: Sequence[MarketObservation]) -> Recording:
            return carts.record(state if carts.cart_of(state, around) else named, around)

        return carts.revise(self.carts, self.observer_id, state.observed_at, judge, save=save)

    def _on_a_menu(self, state: MarketObservation) -> Merchant | None:
        """A shop known only by name takes its id and city from the one remembered menu of that name."""
        if state.merchant is None or not state.merchant.by_name_only:
            return state.merchant
        shops = [seen.merchant for seen in self.menus.seen() if same_shop(seen, state)]
        return best_known(state.merchant, shops[0]) if len(shops) == 1 else state.merchant

    def _note_tab(self, visit: Visit, report: PageReport, cart: MarketObservation | None) -> None:
        page, tab = visit.page, visit.tab
        if record := cart or report.past_order:
            self.forgotten.recorded(visit, record.id)
        # While an order is being placed the summary gives way to a spinner, which is no other checkout.
        blank = page.quote is None or all(
            one.code in ("no_summary", "no_total") for one in page.quote.reasons
        )
        if (page.context is PageContext.CHECKOUT or (tab and page.context in STAGES)) and (cart or not blank):
            self.tabs.checks_out(tab, TabCheckout(page.source, page.observed_at, cart))
