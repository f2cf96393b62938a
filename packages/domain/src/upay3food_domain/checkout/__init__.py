"""Which presses and requests may go at a checkout, and what became of those that went."""
