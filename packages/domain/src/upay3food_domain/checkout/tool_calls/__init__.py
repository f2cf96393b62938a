"""Shops that take orders by tool call: which calls are free, what the cart is, and what an answer proves."""
