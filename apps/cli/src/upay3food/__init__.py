"""The upay3food command, and the entry for Python agents."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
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
    "Upay3foodError",
    "guard",
    "launch",
    "pay",
]

if TYPE_CHECKING:
    from upay3food.paying.buying import AsyncBuyingBrowser, BuyingBrowser
    from upay3food.paying.entry import GuardedBrowser, guard, launch, pay
    from upay3food.paying.open_payment import AsyncOpenPayment, OpenPayment
    from upay3food_domain.errors import Upay3foodError
    from upay3food_domain.paying.events import (
        ApprovalNeeded,
        CardRelayed,
        Ordered,
        RelayRefused,
        RequestFailed,
        RequestPaused,
    )
    from upay3food_domain.paying.failure_reason import FailureReason
    from upay3food_domain.paying.ledger_table import CardSent
else:
    __getattr__ = late_exports(
        __name__,
        {
            ".paying.buying": "AsyncBuyingBrowser BuyingBrowser",
            ".paying.entry": "GuardedBrowser guard launch pay",
            ".paying.open_payment": "AsyncOpenPayment OpenPayment",
            "upay3food_domain.errors": "Upay3foodError",
            "upay3food_domain.paying.events": (
                "ApprovalNeeded CardRelayed Ordered RelayRefused RequestFailed RequestPaused"
            ),
            "upay3food_domain.paying.failure_reason": "FailureReason",
            "upay3food_domain.paying.ledger_table": "CardSent",
        },
    )
