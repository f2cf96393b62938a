"""A practice shop and card processor on loopback."""

from upay3food_demo.checkout.site import practice_checkout

__version__ = "0.3.0"
__all__ = ["practice_checkout"]
