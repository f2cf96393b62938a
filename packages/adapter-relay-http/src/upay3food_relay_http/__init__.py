"""The HTTP client of a card relay, and its wire models."""

from upay3food_relay_http.client import HttpRelay
from upay3food_relay_http.wire_models import RelayCall, answer_json

__version__ = "0.3.0"
__all__ = ["HttpRelay", "RelayCall", "answer_json"]
