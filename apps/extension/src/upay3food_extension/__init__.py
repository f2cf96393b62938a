"""The upay3food Chrome extension and its host process."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"
__all__ = ["diagnose", "installation_in"]

# Loaded on first use, as the host and the engine start from this package too, and install nothing.
if TYPE_CHECKING:
    from upay3food_extension.container.installer import installation_in
    from upay3food_extension.diagnosis import diagnose
else:
    _MODULE_OF = {"installation_in": ".container.installer", "diagnose": ".diagnosis"}

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
