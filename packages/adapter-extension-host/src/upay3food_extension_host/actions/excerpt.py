from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Excerpt(Action):
    """The order's part of a captured page, without personal details. Records nothing."""

    capture: str
    keep_titles: bool = False

    def perform(self, services: HostServices) -> Result:
        from upay3food_domain.reading.excerpt.markup import order_excerpt

        return {"html": order_excerpt(services.parse_capture(self.capture), keep_titles=self.keep_titles)}
