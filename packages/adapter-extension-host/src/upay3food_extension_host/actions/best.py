from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Best(Action):
    """The best buy among the menus seen."""

    text: str = Field(max_length=500)

    def perform(self, services: HostServices) -> Result:
        return services.price_book.best(self.text).to_dict()
