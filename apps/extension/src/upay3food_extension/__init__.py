"""The upay3food Chrome extension and its host process."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

if TYPE_CHECKING:
    from upay3food_extension.container import HostSettings, installation_in, serve_host
    from upay3food_extension.diagnosis import Finding, diagnose

__version__ = "0.1.0"
__all__ = ["Finding", "HostSettings", "diagnose", "installation_in", "serve_host"]

if not TYPE_CHECKING:
    __getattr__ = late_exports(
        __name__, {".container": "HostSettings installation_in serve_host", ".diagnosis": "Finding diagnose"}
    )
