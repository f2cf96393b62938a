"""The upay3food Chrome extension and its host process."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"
__all__ = ["HostSettings", "diagnose", "installation_in", "serve_host"]

# Loaded on first use: the installer needs no database, and the engine cannot load the native container.
if TYPE_CHECKING:
    from upay3food_extension.container.factories import HostSettings
    from upay3food_extension.container.installer import installation_in
    from upay3food_extension.container.native import serve_host
    from upay3food_extension.diagnosis import diagnose
else:
    _MODULE_OF = {
        "HostSettings": ".container.factories",
        "installation_in": ".container.installer",
        "serve_host": ".container.native",
        "diagnose": ".diagnosis",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
