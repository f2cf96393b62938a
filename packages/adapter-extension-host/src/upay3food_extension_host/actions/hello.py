from upay3food_extension_host.actions.action import Action, Result
from upay3food_extension_host.desk import Desk


class Hello(Action):
    """Shows that the host runs, and with which settings."""

    def perform(self, desk: Desk) -> Result:
        return {
            "data_folder": str(desk.data_folder),
            "comparison_days": desk.comparison_days,
            "menu_hours": desk.menu_hours,
        }
