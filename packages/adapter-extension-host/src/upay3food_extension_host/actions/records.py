from pydantic import Field

from upay3food_domain.prices.past_orders import seen_at
from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Records(Action):
    """Every cart and order that can be forgotten, newest first, a page at a time."""

    text: str = Field(default="", max_length=500)
    offset: int = Field(default=0, ge=0)
    limit: int = Field(default=50, ge=0, le=500)

    def perform(self, services: HostServices) -> Result:
        overview = services.price_book.overview(self.text, limit=self.offset + self.limit)
        cancelled = {seen.id for order in overview.orders if order.cancelled for seen in order.records}
        page = [
            {
                "items": [],
                **one.to_dict(),
                "observed_at": seen_at(one).isoformat(),
                "cancelled": one.id in cancelled,
            }
            for one in overview.records()[self.offset : self.offset + self.limit]
        ]
        return {"count": overview.record_count, "records": page}
