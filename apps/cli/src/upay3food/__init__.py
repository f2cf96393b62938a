"""The upay3food command, and the entry for Python agents."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
__all__ = [
    "AsyncOpenPayment",
    "CardRelayed",
    "CardSent",
    "FailureReason",
    "GuardedBrowser",
    "OpenPayment",
    "RelayRefused",
    "RequestFailed",
    "RequestPaused",
    "Upay3foodError",
    "launch",
    "pay",
]

if TYPE_CHECKING:
    from upay3food.paying.entry import GuardedBrowser, launch, pay
    from upay3food.paying.open_payment import AsyncOpenPayment, OpenPayment
    from upay3food_domain import (
        CardRelayed,
        CardSent,
        FailureReason,
        RelayRefused,
        RequestFailed,
        RequestPaused,
        Upay3foodError,
    )
else:
    __getattr__ = late_exports(
        __name__,
        {
            ".paying.entry": "GuardedBrowser launch pay",
            ".paying.open_payment": "AsyncOpenPayment OpenPayment",
            "upay3food_domain": "CardRelayed CardSent FailureReason RelayRefused RequestFailed RequestPaused Upay3foodError",
        },
    )
