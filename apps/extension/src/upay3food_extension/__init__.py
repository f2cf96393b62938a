"""The upay3food Chrome extension and its host process."""

__version__ = "0.2.0"
__all__ = ["Finding", "HostSettings", "diagnose", "installation_in", "serve_host"]

from upay3food_domain.finding import Finding
from upay3food_extension.container import HostSettings, installation_in, serve_host
from upay3food_extension.diagnosis import diagnose
