"""The paying room: which request is held, and when the card may go."""
