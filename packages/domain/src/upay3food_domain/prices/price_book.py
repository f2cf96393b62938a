"""The buyer's record of prices: the one use case behind the command line and the extension."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta, tzinfo
from functools import cache

from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.prices import carts, filing, orders
from upay3food_domain.prices.best_buy import BestBuy, best_buy
from upay3food_domain.prices.carts import CART_LIFE, Recording
from upay3food_domain.prices.comparison import COMPARISON_DAYS, SeenTotal, compare
from upay3food_domain.prices.estimates import LastServiceFee, estimates_elsewhere
from upay3food_domain.prices.history import BasketHistory, basket_histories, history_of, mentions
from upay3food_domain.prices.menus import MENU_HOURS, SeenMenu, worth_keeping
from upay3food_domain.prices.observation import STAGES, MarketObservation, in_utc
from upay3food_domain.prices.pix_check import PixCheck, check_pix
from upay3food_domain.prices.ranking import place_dish, rank_menu
from upay3food_domain.prices.report import PageReport
from upay3food_domain.prices.shops import best_known, by_shop, same_shop
from upay3food_domain.prices.spending import Breakdown, MonthlySpending, spending_by_month
from upay3food_domain.prices.stores import MenuStore, ObservationStore, Revision
from upay3food_domain.prices.wishes import Wish
from upay3food_domain.reading.gate import ValidQuote
from upay3food_domain.reading.page_reading import Menu, Merchant, PageContext, PageReading

_LONGEST_DAYS = 36_500


class PriceBook:
    """Holds no state of its own, so threads and processes can share its stores."""

    def __init__(
        self,
        *,
        observations: ObservationStore,
        menus: MenuStore,
        observer_id: str,
        clock: Clock,
        new_id: NewId,
        comparison_days: float = COMPARISON_DAYS,
        menu_hours: float = MENU_HOURS,
    ) -> None:
        if not (0 <= comparison_days <= _LONGEST_DAYS and 0 <= menu_hours <= 24 * _LONGEST_DAYS):
            raise InvalidInput("comparison_days and menu_hours must be between zero and a hundred years")
        self._observations = observations
        self._menus = menus
        self._observer_id = observer_id
        self._clock = clock
        self._new_id = new_id
        self._comparison_days = comparison_days
        self._menu_life = timedelta(hours=menu_hours)

    def consider(self, reading: PageReading, *, record: bool = True, imported: bool = False) -> PageReport:
        """Record what the page adds, and report how it compares.

        The menu of an `imported` page, a file saved some time ago, is remembered from now and keeps its age.
        """
        in_utc(reading.observed_at, "the page's time")
        report = PageReport(reading=reading, merchant=reading.merchant)
        if reading.menu and reading.menu.items:
            remembered = record and self._remember(reading, reading.menu, imported)
            report = replace(report, ranking=rank_menu(reading.menu), menu_remembered=remembered)
        if reading.dish:
            report = replace(report, dish=place_dish(reading.dish, self._menu_around(reading)))
        if reading.pix_code:
            recent = orders.could_precede(reading, self._carts_before(reading.observed_at))
            report = replace(report, pix=self._check_against(reading.pix_code, recent, reading.observed_at))
        if reading.context is PageContext.ORDER_CONFIRMATION and (order := self._confirm(reading, record)):
            report = replace(report, ordered=SeenTotal.of(order, self._clock()))
        if isinstance(reading.quote, ValidQuote):
            report = self._with_quote(report, reading.quote, record and reading.context in STAGES)
        return report

    def history(self, text: str = "") -> Iterator[MarketObservation]:
        """What was recorded, newest first. With `text`, only the carts that mention all its words."""
        return (cart for cart in self._observations.newest_first() if not text or mentions(cart, text))

    def basket_histories(self, text: str = "") -> list[BasketHistory]:
        return basket_histories(self.history(text), self._clock())

    def spending(self, zone: tzinfo | None = None) -> list[MonthlySpending]:
        """Months begin and end in `zone`, which is the local one unless given."""
        return spending_by_month(self.history(), zone)

    def best(self, text: str) -> BestBuy:
        return best_buy(Wish.parse(text), self._menus_seen(), self._service_fees(), self._clock())

    def check_pix(self, code: str, expected: Money | None = None) -> PixCheck:
        """Check against `expected`, else against the checkout validated in the last hour."""
        if expected is not None:
            return check_pix(code, expected)
        now = self._clock()
        return self._check_against(code, self._carts_before(now), now)

    def forget(self, observation_id: str) -> bool:
        return self._observations.forget(observation_id)

    def forget_all(self) -> int:
        """Delete every observation and menu, and return how many observations there were."""
        self._menus.forget_all()
        return self._observations.forget_all()

    def _with_quote(self, report: PageReport, quote: ValidQuote, record: bool) -> PageReport:
        reading, now = report.reading, self._clock()
        state = MarketObservation(
            id=self._new_id(),
            observer_id=self._observer_id,
            source=reading.source,
            merchant=reading.merchant,
            quote=quote,
            stage=reading.context if reading.context in STAGES else PageContext.CHECKOUT,
            started_at=reading.observed_at,
            observed_at=reading.observed_at,
        )
        recording = self._record(state, record)
        # Under its cart's id, so that the page is never compared with another state of itself.
        own_id = report.ordered.id if report.ordered else recording.cart.id
        state = replace(state, id=own_id, merchant=recording.cart.merchant)
        window = timedelta(days=self._comparison_days)
        alike = self._observations.filed_under(
            filing.comparable_keys(state), since=state.observed_at - window, until=state.observed_at + window
        )
        comparison = compare(state, alike, days=self._comparison_days, now=now)
        menus = [] if comparison.count else self._menus_seen()
        return replace(
            report,
            merchant=state.merchant,
            effect=recording.effect if record else None,
            observation=recording.cart if record and recording.changes else None,
            breakdown=Breakdown.of(quote),
            comparison=comparison,
            history=history_of(state, self._observations.filed_under(filing.basket_keys(state)), now),
            estimates=estimates_elsewhere(state, menus, self._service_fees(), now),
        )

    def _record(self, state: MarketObservation, save: bool) -> Recording:
        on_menu = self._named_on_a_menu(state)
        decided: list[Recording] = []

        def decide(around: Sequence[MarketObservation]) -> MarketObservation | None:
            known = state if carts.cart_of(state, around) else replace(state, merchant=on_menu)
            decided.append(recording := carts.record(known, around))
            return recording.cart if recording.changes else None

        self._revise(state.observed_at - CART_LIFE, state.observed_at + CART_LIFE, decide, save)
        return decided[-1]

    def _named_on_a_menu(self, state: MarketObservation) -> Merchant | None:
        """A shop known only by name takes its id and city from the one remembered menu of that name."""
        if state.merchant is None or not state.merchant.by_name_only:
            return state.merchant
        shops = [seen.merchant for seen in self._menus_seen() if same_shop(seen, state)]
        return best_known(state.merchant, shops[0]) if len(shops) == 1 else state.merchant

    def _confirm(self, page: PageReading, save: bool) -> MarketObservation | None:
        confirmed: list[MarketObservation | None] = []

        def decide(earlier: Sequence[MarketObservation]) -> MarketObservation | None:
            confirmed.append(order := orders.confirm(page, earlier))
            return None if order in earlier else order

        self._revise(page.observed_at - orders.ORDER_LIFE, page.observed_at, decide, save)
        return confirmed[-1]

    def _revise(self, since: datetime, until: datetime, decide: Revision, save: bool) -> None:
        if save:
            self._observations.revise(self._observer_id, since, until, decide)
        else:
            decide(self._observations.carts(self._observer_id, since, until))

    def _carts_before(self, moment: datetime) -> Sequence[MarketObservation]:
        return self._observations.carts(self._observer_id, moment - CART_LIFE, moment)

    def _check_against(self, code: str, recent: Sequence[MarketObservation], at: datetime) -> PixCheck:
        checkout = orders.last_checkout((cart for cart in recent if cart.currency == "BRL"), at)
        if checkout is None:
            return check_pix(code)
        return replace(check_pix(code, checkout.quote.total), checkout=SeenTotal.of(checkout, self._clock()))

    def _remember(self, reading: PageReading, menu: Menu, imported: bool) -> bool:
        now = self._clock()
        seen_at = min(reading.observed_at, now)
        kept_from = now if imported else seen_at
        self._menus.forget_before(now - self._menu_life)
        if reading.merchant is None or kept_from < now - self._menu_life:
            return False
        return self._menus.remember(
            SeenMenu(reading.source, reading.merchant, worth_keeping(menu), seen_at, kept_from)
        )

    def _menus_seen(self) -> list[SeenMenu]:
        return [shop[0] for shop in by_shop(self._menus.kept_since(self._clock() - self._menu_life))]

    def _menu_around(self, reading: PageReading) -> Menu:
        if reading.menu and reading.menu.items:
            return reading.menu
        return next((seen.menu for seen in self._menus_seen() if same_shop(seen, reading)), Menu(()))

    def _service_fees(self) -> LastServiceFee:
        @cache
        def last(source: str, currency: str) -> int | None:
            latest = self._observations.filed_under([filing.service_fee_key(source, currency)], limit=1)
            return latest[0].quote.service_fee_cents if latest else None

        return last
