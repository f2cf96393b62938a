"""The extension's host process, started by the launcher that `extension install` writes.

A buyer waits while it starts, so it loads nothing that it can do without.
"""

import gc

from upay3food.startup import skip_unused_imports


def main() -> None:
    gc.disable()
    skip_unused_imports()
    from upay3food.home import observer_id
    from upay3food.settings import load_settings
    from upay3food_extension.container.factories import HostSettings
    from upay3food_extension.container.native import serve_host

    # What the imports made lives as long as the process, so the collector need never look at it.
    gc.freeze()
    gc.enable()

    def host_settings() -> HostSettings:
        settings = load_settings()
        return HostSettings(
            data_folder=settings.home,
            database_url=settings.storage_url(),
            observer_id=observer_id(settings.home),
            comparison_days=settings.comparison_days,
            menu_hours=settings.menu_hours,
        )

    serve_host(host_settings)


if __name__ == "__main__":
    main()
