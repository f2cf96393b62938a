"""Purchases: an agent asks, the owner or her rules approve, and one order goes."""
