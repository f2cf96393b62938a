from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices

_ITEMS, _SHOPS = 20, 500


class History(Action):
    """What was recorded, newest first."""

    text: str = Field(default="", max_length=500)
    limit: int = Field(default=50, ge=0, le=500)

    def perform(self, services: HostServices) -> Result:
        book = services.price_book
        found = book.overview(self.text, limit=self.limit)
        totals = [order for order in found.orders if order.total_only and not order.cancelled]
        items = book.item_histories(self.text, only_news=True)
        return {
            "count": len(found.carts),
            "observations": [cart.to_dict() for cart in found.carts[: self.limit]],
            "past_order_count": found.total_only_count,
            "past_orders": [order.to_dict() for order in totals[: self.limit]],
            "cancelled": [order.best.id for order in found.orders if order.cancelled][: self.limit],
            "baskets": [basket.to_dict() for basket in found.baskets()[: self.limit]],
            "item_prices": [item.to_dict() for item in items[: min(self.limit, _ITEMS)]],
            "spending": [month.to_dict() for month in found.by_month.lines()],
            "shops": [shop.to_dict() for shop in found.by_shop.lines(_SHOPS)],
            "damaged": len(services.damaged()),
        }
