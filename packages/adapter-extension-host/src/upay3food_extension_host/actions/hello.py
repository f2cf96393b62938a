from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.services import HostServices


class Hello(Action):
    """Shows that the host runs, and with which settings."""

    def perform(self, services: HostServices) -> Result:
        return {
            "data_folder": str(services.data_folder),
            "comparison_days": services.comparison_days,
            "menu_hours": services.menu_hours,
        }
