"""A practice shop and card processor on loopback."""

from typing import TYPE_CHECKING

from upay3food_domain.late_exports import late_exports

__version__ = "0.1.0"
__all__ = ["PracticeAgent", "PracticeCheckout", "practice_checkout"]

if TYPE_CHECKING:
    from upay3food_demo.agent import PracticeAgent
    from upay3food_demo.checkout.site import PracticeCheckout, practice_checkout
else:
    __getattr__ = late_exports(
        __name__, {".agent": "PracticeAgent", ".checkout.site": "PracticeCheckout practice_checkout"}
    )
