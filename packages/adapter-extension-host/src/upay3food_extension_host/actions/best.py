from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class Best(Action):
    """The best buy among the menus seen."""

    text: str = Field(max_length=500)

    def perform(self, desk: Desk) -> Result:
        return desk.price_book.best(self.text).to_dict()
