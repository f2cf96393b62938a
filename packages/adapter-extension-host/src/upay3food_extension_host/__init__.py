"""Native messaging for the upay3food extension."""

from upay3food_extension_host.desk import Desk
from upay3food_extension_host.errors import SetupError
from upay3food_extension_host.host import Host
from upay3food_extension_host.registration import Computer, Registration

__version__ = "0.1.0"
__all__ = ["Computer", "Desk", "Host", "Registration", "SetupError"]
