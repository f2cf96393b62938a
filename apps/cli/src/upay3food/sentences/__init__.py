"""The words for what happens to a card, an order and a purchase."""
