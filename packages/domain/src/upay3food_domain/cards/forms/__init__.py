"""Finding a card form among a page's fields, and typing a placeholder into it."""
