from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Holdings(Action):
    """How much is kept of each kind."""

    def perform(self, services: HostServices) -> Result:
        return services.price_book.holdings().to_dict()
