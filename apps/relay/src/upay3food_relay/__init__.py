"""A card relay that the card's owner runs."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
__all__ = ["OwnerClient", "RelayError", "RunningRelay", "run_relay"]

if TYPE_CHECKING:
    from upay3food_relay.owner_client import OwnerClient, RelayError
    from upay3food_relay.running import RunningRelay, run_relay
else:
    __getattr__ = late_exports(
        __name__, {".owner_client": "OwnerClient RelayError", ".running": "RunningRelay run_relay"}
    )
