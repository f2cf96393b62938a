"""A summary of the history, made in one pass."""

import heapq
from collections import Counter
from collections.abc import Iterable
from datetime import datetime

from upay3food_domain.prices.history import BasketHistory, basket_histories, mentions
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder, Order, newest_first, seen_at
from upay3food_domain.prices.spending import MonthlyTally, ShopTally


class Overview:
    """The carts and orders that mention `text`, newest first, and the spending on all orders.

    Imports can bring very many orders that are known only by their total. All are counted and added up, but
    `orders` holds only the newest `limit` of those that were cancelled, and as many of those that were not.
    """

    def __init__(
        self,
        carts: Iterable[MarketObservation],
        orders: Iterable[Order],
        text: str,
        limit: int,
        now: datetime,
    ) -> None:
        self._now = now
        self.carts = [cart for cart in carts if mentions(cart, text)]
        self.by_month, self.by_shop = MonthlyTally(), ShopTally()
        with_carts = []
        counts: Counter[bool] = Counter()
        newest: dict[bool, list[tuple[datetime, str, Order]]] = {False: [], True: []}
        for order in orders:
            self.by_month.add(order)
            self.by_shop.add(order)
            if not mentions(order.best, text):
                continue
            if order.total_only:
                counts[order.cancelled] += 1
                heap = newest[order.cancelled]
                keep = heapq.heappush if len(heap) < limit else heapq.heappushpop
                keep(heap, (order.ordered_at, order.best.id, order))
            else:
                with_carts.append(order)
        self.orders = newest_first([*with_carts, *(entry[-1] for heap in newest.values() for entry in heap)])
        self.order_count = len(with_carts) + counts.total()
        self.record_count = len(self.carts) + counts.total()
        self.total_only_count = counts[False]
        """How many orders are known only by their total and were not cancelled."""

    def baskets(self) -> list[BasketHistory]:
        return basket_histories(self.carts, self._now)

    def records(self) -> list[CartOrOrder]:
        """The carts, and the orders that are known only by their total."""
        totals = (order.best for order in self.orders if order.total_only)
        return sorted([*self.carts, *totals], key=seen_at, reverse=True)
