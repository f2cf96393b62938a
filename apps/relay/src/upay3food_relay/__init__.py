"""A card relay that the card's owner runs."""

from typing import TYPE_CHECKING

from upay3food_relay.owner_client import OwnerClient, RelayError

__version__ = "0.3.0"
__all__ = ["OwnerClient", "RelayError", "run_relay"]

# Loaded on first use, as the owner's commands need no web server.
if TYPE_CHECKING:
    from upay3food_relay.running import run_relay
else:

    def __getattr__(name):
        if name != "run_relay":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from upay3food_relay.running import run_relay

        return run_relay
