"""The carts, orders and baskets that match a search, from one pass over the stores."""

from dataclasses import dataclass
from datetime import datetime

from upay3food_domain.prices.history import BasketHistory, basket_histories, mentions
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.prices.past_orders import CartOrOrder, Order, seen_at


@dataclass(frozen=True, slots=True)
class Overview:
    """Each list is newest first. Only `all_orders` is not narrowed by the search."""

    carts: list[MarketObservation]
    orders: list[Order]
    all_orders: list[Order]
    now: datetime

    @classmethod
    def of(cls, carts: list[MarketObservation], orders: list[Order], text: str, now: datetime) -> "Overview":
        if not text:
            return cls(carts, orders, orders, now)
        found = [cart for cart in carts if mentions(cart, text)]
        return cls(found, [order for order in orders if mentions(order.best, text)], orders, now)

    def baskets(self) -> list[BasketHistory]:
        return basket_histories(self.carts, self.now)

    def records(self) -> list[CartOrOrder]:
        """Every cart, and every order that is known only by its total."""
        totals = (order.best for order in self.orders if order.total_only)
        return sorted([*self.carts, *totals], key=seen_at, reverse=True)
