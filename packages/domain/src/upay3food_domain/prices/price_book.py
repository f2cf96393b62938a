"""The buyer's record of prices: the one use case behind the command line and the extension."""

from collections.abc import Iterable, Iterator
from datetime import datetime, timedelta, tzinfo
from itertools import chain, islice
from typing import TYPE_CHECKING

from upay3food_domain.clock import Clock, NewId
from upay3food_domain.errors import InvalidInput
from upay3food_domain.money import Money
from upay3food_domain.prices.backup.records import Backup, Imported, Record
from upay3food_domain.prices.comparison import COMPARISON_DAYS
from upay3food_domain.prices.forgotten import Forgotten, Visit
from upay3food_domain.prices.history import BasketHistory, basket_histories, mentions
from upay3food_domain.prices.holdings import Holdings, RecordCounter
from upay3food_domain.prices.item_prices import ItemHistory
from upay3food_domain.prices.menu_memory import MenuMemory
from upay3food_domain.prices.menu_pages import MenuPages
from upay3food_domain.prices.menus import MENU_HOURS
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.order_book import OrderBook
from upay3food_domain.prices.overview import Overview
from upay3food_domain.prices.past_orders import Order, newest_first
from upay3food_domain.prices.pix_check import PixCheck, check_pix
from upay3food_domain.prices.recorder import Recorder
from upay3food_domain.prices.report import PageReport
from upay3food_domain.prices.report_comparisons import service_fees
from upay3food_domain.prices.spending import MonthlySpending, MonthlyTally, ShopSpending, ShopTally
from upay3food_domain.prices.stores import AGENTS_PURCHASES, MenuStore, NoteStore, ObservationStore
from upay3food_domain.prices.tabs import TabNote, Tabs
from upay3food_domain.prices.targets import Target, Targets
from upay3food_domain.reading.page_reading import PageReading

if TYPE_CHECKING:
    from upay3food_domain.prices.search.best_buy import BestBuy

_LONGEST_DAYS = 36_500
_CARTS_THAT_TELL_THE_CITY = 20


class PriceBook:
    """Records what pages show, and answers questions about the prices seen.

    It holds no state of its own, so threads and processes can share its stores.
    """

    def __init__(
        self,
        *,
        observations: ObservationStore,
        menus: MenuStore,
        notes: NoteStore,
        observer_id: str,
        clock: Clock,
        new_id: NewId,
        comparison_days: float = COMPARISON_DAYS,
        menu_hours: float = MENU_HOURS,
    ) -> None:
        if not (0 <= comparison_days <= _LONGEST_DAYS and 0 <= menu_hours <= 24 * _LONGEST_DAYS):
            raise InvalidInput("prices.period_out_of_range")
        self._notes = notes
        tabs = Tabs(notes, observer_id)
        self._targets = Targets(notes)
        forgotten = Forgotten(tabs, clock)
        self._observations, self._clock = observations, clock
        self._menus = MenuMemory(menus, notes, clock, timedelta(hours=menu_hours))
        self._orders = OrderBook(observations, notes, tabs, forgotten, observer_id)
        pages = MenuPages(self._menus, observations, self._targets, forgotten, clock)
        parts = observations, self._menus, pages, self._orders, tabs, forgotten
        self._recorder = Recorder(*parts, observer_id, clock, new_id, comparison_days)

    def consider(
        self,
        reading: PageReading,
        *,
        record: bool = True,
        imported: bool = False,
        tab: str | None = None,
        opened_at: datetime | None = None,
    ) -> PageReport:
        """Record what the page adds, and report how it compares.

        The menu of an `imported` page, a file saved some time ago, is remembered from now and keeps its age.
        `tab` is any name that tells the page's browser tab from the others. `opened_at` is when the buyer
        went to the page herself: what she forgot before then is recorded again.
        """
        return self._recorder.consider(Visit(reading, tab or None, opened_at), record, imported)

    def history(self, text: str = "") -> Iterator[MarketObservation]:
        """What was recorded, newest first. With `text`, only the carts that mention all its words."""
        return (cart for cart in self._observations.newest_first() if mentions(cart, text))

    def overview(self, text: str = "", *, limit: int) -> Overview:
        """Carts, orders and spending together, for less than it takes to ask for each."""
        carts = list(self.history())
        return Overview(carts, self._orders.each(carts), text, limit, self._clock())

    def basket_histories(self, text: str = "") -> list[BasketHistory]:
        return basket_histories(self.history(text), self._clock())

    def item_histories(self, text: str = "", *, only_news: bool = False) -> list[ItemHistory]:
        """Those whose price is news come first, and then those seen last."""
        now, items = self._clock(), self._menus.all_prices(only_news=only_news)
        found = [ItemHistory.of(item, now) for item in items if mentions(item, text)]
        found = [item for item in found if item.is_news or not only_news]
        return sorted(found, key=lambda item: (item.is_news, item.points[-1].seen_at), reverse=True)

    def orders(self, text: str = "", limit: int | None = None) -> list[Order]:
        """Every order once, cancelled ones too, newest first."""
        return newest_first(self._orders_mentioning(text), limit)

    def spending(self, zone: tzinfo | None = None) -> list[MonthlySpending]:
        """Spending by month. Months begin and end in `zone`, which is the local one unless given."""
        return MonthlyTally(self._orders_mentioning(""), zone).lines()

    def spending_by_shop(self, text: str = "", most: int | None = None) -> list[ShopSpending]:
        return ShopTally(self._orders_mentioning(text)).lines(most)

    def best(self, text: str) -> "BestBuy":
        from upay3food_domain.prices.search.best_buy import best_buy

        cities = [cart.city for cart in islice(self.history(), _CARTS_THAT_TELL_THE_CITY) if cart.city]
        return best_buy(text, self._menus.seen(), cities, service_fees(self._observations), self._clock())

    def targets(self) -> list[Target]:
        return self._targets.all()

    def set_target(self, text: str, price: str | None = None, shop: str | None = None) -> Target:
        """For a search, or for the item of that title on a `shop`'s menu. `price` is as she typed it."""
        from upay3food_domain.prices.search.target_prices import target_for_item, target_for_search

        seen = self._menus.seen()
        target = target_for_item(text, price, shop, seen) if shop else target_for_search(text, price, seen)
        self._targets.keep(target)
        return target

    def check_pix(self, code: str, expected: Money | None = None) -> PixCheck:
        """Check against `expected`, else against the one checkout validated in the last hour."""
        if expected is not None:
            return check_pix(code, expected)
        return self._recorder.checked_against(code, self._orders.last_checkout(self._clock()))

    def holdings(self) -> Holdings:
        counter = RecordCounter()
        for record in chain(*self.backup()):
            counter.add(record)
        return counter.holdings()

    def backup(self, *, with_tabs: bool = False) -> Backup:
        """`with_tabs` adds the notes on open tabs, for when this browser's history moves to another store."""
        tabs = self._recorder.tabs.own_notes() if with_tabs else ()
        menus, prices = self._menus.seen(), self._menus.all_prices()
        return Backup(self.history(), chain(self._orders.past(), menus, prices, self.targets(), tabs))

    def marks_if_all_were_forgotten(self) -> list[TabNote]:
        """The deletion marks that `forget_all` would leave now, newest first. Nothing is deleted."""
        return self._recorder.forgotten.marks_for_everything()

    def restore(self, records: Iterable[Record], *, as_mine: bool = False) -> Imported:
        """Add what is not known yet. Nothing is deleted, so it is safe to repeat.

        `as_mine` makes the carts and the tabs this observer's.
        """
        from upay3food_domain.prices.backup.restoring import Restoring

        return Restoring(self._recorder, self._targets, as_mine).run(records)

    def forget(self, observation_id: str) -> bool:
        """A cart, an order or a target."""
        found = self._targets.forget(observation_id) or self._orders.forget(observation_id)
        self._notes.wipe()
        return found

    def forget_all(self) -> int:
        """Delete all that is kept, and return how many observations there were."""
        self._menus.forget_all()
        self._targets.forget_all()
        self._notes.forget_all(AGENTS_PURCHASES)
        count = self._orders.forget_all()
        self._notes.wipe()
        return count

    def _orders_mentioning(self, text: str) -> Iterator[Order]:
        return (order for order in self._orders.each(self.history()) if mentions(order.best, text))
