"""The lock: a script in every frame keeps presses from the page until the guard delivers them."""
