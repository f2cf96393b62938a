"""The extension's host process, started by the launcher that `extension install` writes."""

from upay3food.home import observer_id
from upay3food.settings import load_settings
from upay3food_extension import HostSettings, serve_host


def _host_settings() -> HostSettings:
    settings = load_settings()
    return HostSettings(
        data_folder=settings.home,
        database_url=settings.storage_url(),
        observer_id=observer_id(settings.home),
        comparison_days=settings.comparison_days,
        menu_hours=settings.menu_hours,
    )


if __name__ == "__main__":
    serve_host(_host_settings)
