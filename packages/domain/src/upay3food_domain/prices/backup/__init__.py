"""Export and import: our own JSON Lines, and the table of orders that iFood sends on request."""
