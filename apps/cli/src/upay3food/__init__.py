"""The upay3food command, and the entry for Python agents."""

from importlib import import_module
from typing import TYPE_CHECKING

import upay3food_messages  # noqa: F401 - gives every error its sentence

__version__ = "0.3.0"
__all__ = [
    "ApprovalNeeded",
    "CardRelayed",
    "Ordered",
    "RelayRefused",
    "RequestFailed",
    "RequestPaused",
    "UnapprovedOrder",
    "Upay3foodError",
    "guard",
    "launch",
    "pay",
]

# Loaded on first use, as `upay3food --help` and the extension's host start from this package too.
if TYPE_CHECKING:
    from upay3food.agents.entry import guard, launch, pay
    from upay3food_domain.checkout.events import (
        ApprovalNeeded,
        CardRelayed,
        Ordered,
        RelayRefused,
        RequestFailed,
        RequestPaused,
        UnapprovedOrder,
    )
    from upay3food_domain.errors import Upay3foodError
else:
    _MODULE_OF = {
        **dict.fromkeys(__all__, "upay3food_domain.checkout.events"),
        **dict.fromkeys(("guard", "launch", "pay"), "upay3food.agents.entry"),
        "Upay3foodError": "upay3food_domain.errors",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name]), name)
