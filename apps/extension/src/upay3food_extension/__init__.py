"""The upay3food Chrome extension and its host process."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from upay3food_extension.container import HostSettings, installation_in, serve_host
    from upay3food_extension.diagnosis import Finding, diagnose

__version__ = "0.1.0"
__all__ = ["Finding", "HostSettings", "diagnose", "installation_in", "serve_host"]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "diagnosis" if name in ("Finding", "diagnose") else "container"
        return getattr(import_module(f"{__name__}.{module}"), name)
