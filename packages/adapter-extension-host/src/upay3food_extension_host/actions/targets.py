from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Targets(Action):
    """The prices that she waits for. `forget` deletes one."""

    def perform(self, services: HostServices) -> Result:
        return {"targets": [target.to_dict() for target in services.price_book.targets()]}
