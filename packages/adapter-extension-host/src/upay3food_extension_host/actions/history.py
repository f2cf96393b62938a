from itertools import islice

from pydantic import Field

from upay3food_domain.prices.spending import spending_by_month, spending_by_shop
from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices

_ITEMS, _SHOPS = 20, 500


class History(Action):
    """What was recorded, newest first."""

    text: str = Field(default="", max_length=500)
    limit: int = Field(default=50, ge=0, le=500)

    def perform(self, services: HostServices) -> Result:
        book = services.price_book
        matching, orders = book.history(self.text), book.orders()
        newest = [observation.to_dict() for observation in islice(matching, self.limit)]
        named = book.orders(self.text) if self.text else orders
        totals = [order for order in named if order.total_only and not order.cancelled]
        items = book.item_histories(self.text, only_news=True)
        return {
            "count": len(newest) + sum(1 for _ in matching),
            "observations": newest,
            "past_order_count": len(totals),
            "past_orders": [order.to_dict() for order in totals[: self.limit]],
            "cancelled": [order.best.id for order in named if order.cancelled][: self.limit],
            "baskets": [basket.to_dict() for basket in book.basket_histories(self.text)[: self.limit]],
            "item_prices": [item.to_dict() for item in items[: min(self.limit, _ITEMS)]],
            "spending": [month.to_dict() for month in spending_by_month(orders, None)],
            "shops": [shop.to_dict() for shop in spending_by_shop(orders, _SHOPS)],
            "damaged": len(services.damaged()),
        }
