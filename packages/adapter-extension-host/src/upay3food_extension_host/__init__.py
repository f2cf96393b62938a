"""Native messaging for the upay3food extension."""

from upay3food_extension_host.host import Host
from upay3food_extension_host.registration import Registration
from upay3food_extension_host.services import HostServices

__version__ = "0.3.0"
__all__ = ["Host", "HostServices", "Registration"]
