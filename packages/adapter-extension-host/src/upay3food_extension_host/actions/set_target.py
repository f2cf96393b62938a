from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class SetTarget(Action):
    """Names a price for a search, or for an item of a `shop`."""

    text: str = Field(max_length=500)
    price: str | None = Field(default=None, max_length=500)
    shop: str | None = Field(default=None, max_length=500)

    def perform(self, services: HostServices) -> Result:
        return services.price_book.set_target(self.text, self.price, self.shop).to_dict()
