"""The wiring of `extension` and `doctor`."""

from dependency_injector import containers, providers

from upay3food.home import default_home
from upay3food_cdp import find_browser
from upay3food_extension import installation_in


class ExtensionContainer(containers.DeclarativeContainer):
    home = providers.Callable(default_home)
    installation = providers.Factory(installation_in, home, host_module="upay3food.native_host")
    browser = providers.Callable(find_browser)
