"""A card relay that the card's owner runs."""

__version__ = "0.1.0"
