from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class ForgetAll(Action):
    """Deletes every observation, order, menu and price."""

    def perform(self, desk: Desk) -> Result:
        desk.export.clear()
        return {"forgotten": desk.price_book.forget_all()}
