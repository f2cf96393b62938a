"""The upay3food command, and the entry for Python agents."""

from importlib import import_module
from typing import TYPE_CHECKING

import upay3food_messages  # noqa: F401 - gives every error its sentence

__version__ = "0.2.0"
__all__ = [
    "ApprovalNeeded",
    "AsyncBuyingBrowser",
    "AsyncOpenPayment",
    "BuyingBrowser",
    "CardRelayed",
    "CardSent",
    "FailureReason",
    "GuardedBrowser",
    "OpenPayment",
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
    from upay3food.agents.buying_browser import AsyncBuyingBrowser, BuyingBrowser
    from upay3food.agents.entry import GuardedBrowser, guard, launch, pay
    from upay3food.agents.open_payment import AsyncOpenPayment, OpenPayment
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
    from upay3food_domain.failure_reason import FailureReason
    from upay3food_domain.sent import CardSent
else:
    _MODULE_OF = {
        "AsyncBuyingBrowser": ".agents.buying_browser",
        "BuyingBrowser": ".agents.buying_browser",
        "GuardedBrowser": ".agents.entry",
        "guard": ".agents.entry",
        "launch": ".agents.entry",
        "pay": ".agents.entry",
        "AsyncOpenPayment": ".agents.open_payment",
        "OpenPayment": ".agents.open_payment",
        "Upay3foodError": "upay3food_domain.errors",
        "ApprovalNeeded": "upay3food_domain.checkout.events",
        "CardRelayed": "upay3food_domain.checkout.events",
        "Ordered": "upay3food_domain.checkout.events",
        "RelayRefused": "upay3food_domain.checkout.events",
        "RequestFailed": "upay3food_domain.checkout.events",
        "RequestPaused": "upay3food_domain.checkout.events",
        "UnapprovedOrder": "upay3food_domain.checkout.events",
        "FailureReason": "upay3food_domain.failure_reason",
        "CardSent": "upay3food_domain.sent",
    }

    def __getattr__(name):
        if name not in _MODULE_OF:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_MODULE_OF[name], __name__), name)
