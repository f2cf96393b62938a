"""The HTTP client of a card relay, and its wire models."""

from upay3food_relay_http.approvals import HttpApprovals
from upay3food_relay_http.client import HttpRelay, relay_address
from upay3food_relay_http.wire_models import RELAY_PATH, RelayCall, answer_json

__version__ = "0.2.0"
__all__ = ["RELAY_PATH", "HttpApprovals", "HttpRelay", "RelayCall", "answer_json", "relay_address"]
