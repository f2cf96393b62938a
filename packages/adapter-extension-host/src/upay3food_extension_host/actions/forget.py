from pydantic import Field

from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Forget(Action):
    """Deletes one observation, order or target."""

    observation_id: str = Field(max_length=500)

    def perform(self, services: HostServices) -> Result:
        return {"forgotten": int(services.price_book.forget(self.observation_id))}
