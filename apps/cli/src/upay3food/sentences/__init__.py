"""Chooses the catalogue's sentences for what happens to a card, an order and a purchase."""
