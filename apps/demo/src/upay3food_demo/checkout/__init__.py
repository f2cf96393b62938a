"""A practice shop whose checkout takes a card, and the processor that it sends the card to."""
