"""Orders: which requests place one, what the shop answered, and the receipt."""
