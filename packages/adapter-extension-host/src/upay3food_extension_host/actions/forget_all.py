from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class ForgetAll(Action):
    """Deletes every observation and menu."""

    def perform(self, desk: Desk) -> Result:
        return {"forgotten": desk.price_book.forget_all()}
