"""The HTTP client of a card relay, and its wire models."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports
from upay3food_relay_http.client import HttpRelay, relay_address
from upay3food_relay_http.wire_models import RELAY_PATH, RelayCall, answer_json

__all__ = ["RELAY_PATH", "HttpApprovals", "HttpRelay", "RelayCall", "answer_json", "relay_address"]
__version__ = "0.1.0"

if TYPE_CHECKING:
    from upay3food_relay_http.approvals import HttpApprovals
else:
    __getattr__ = late_exports(__name__, {".approvals": "HttpApprovals"})
