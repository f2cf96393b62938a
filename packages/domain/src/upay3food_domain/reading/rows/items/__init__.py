"""The things bought: each line's title, quantity and price."""
