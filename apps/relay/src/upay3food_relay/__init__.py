"""A card relay that the card's owner runs."""

from importlib import import_module
from typing import TYPE_CHECKING

from upay3food_relay.owner_client import OwnerClient, RelayError

__version__ = "0.2.0"
__all__ = ["OwnerClient", "RelayError", "RunningRelay", "run_relay"]

# Loaded on first use, as the owner's commands need no web server.
if TYPE_CHECKING:
    from upay3food_relay.running import RunningRelay, run_relay
else:
    _MODULE_OF = {
        "RunningRelay": ".running",
        "run_relay": ".running",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
