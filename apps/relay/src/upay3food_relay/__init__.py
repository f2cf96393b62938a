"""A card relay that the card's owner runs."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from upay3food_relay.owner_client import OwnerClient, RelayError
    from upay3food_relay.running import RunningRelay, run_relay

__version__ = "0.1.0"
__all__ = ["OwnerClient", "RelayError", "RunningRelay", "run_relay"]

# The owner's commands need no web server and no database.
_MODULE_OF = {
    "OwnerClient": "owner_client",
    "RelayError": "owner_client",
    "RunningRelay": "running",
    "run_relay": "running",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _MODULE_OF:
            return getattr(import_module(f"{__name__}.{_MODULE_OF[name]}"), name)
        raise AttributeError(f"the relay has no {name!r}")
