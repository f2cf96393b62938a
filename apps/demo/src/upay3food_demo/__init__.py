"""A practice shop and card processor on loopback."""

from upay3food_demo.agent import PracticeAgent
from upay3food_demo.checkout.site import PracticeCheckout, practice_checkout

__version__ = "0.2.0"
__all__ = ["PracticeAgent", "PracticeCheckout", "practice_checkout"]
