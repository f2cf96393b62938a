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
        found = book.overview(self.text)
        totals = [order for order in found.orders if order.total_only and not order.cancelled]
        items = book.item_histories(self.text, only_news=True)
        return {
            "count": len(found.carts),
            "observations": [cart.to_dict() for cart in found.carts[: self.limit]],
            "past_order_count": len(totals),
            "past_orders": [order.to_dict() for order in totals[: self.limit]],
            "cancelled": [order.best.id for order in found.orders if order.cancelled][: self.limit],
            "baskets": [basket.to_dict() for basket in found.baskets()[: self.limit]],
            "item_prices": [item.to_dict() for item in items[: min(self.limit, _ITEMS)]],
            "spending": [month.to_dict() for month in spending_by_month(found.all_orders, None)],
            "shops": [shop.to_dict() for shop in spending_by_shop(found.all_orders, _SHOPS)],
            "damaged": len(services.damaged()),
        }
