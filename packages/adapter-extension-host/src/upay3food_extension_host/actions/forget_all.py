from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class ForgetAll(Action):
    """Deletes every observation, order, menu and price."""

    def perform(self, services: HostServices) -> Result:
        services.export.clear()
        return {"forgotten": services.price_book.forget_all()}
