"""`--read`: seeded carts, each read at its last step and then ordered, to learn what the shop charges."""
