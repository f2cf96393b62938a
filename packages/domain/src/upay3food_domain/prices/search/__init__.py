"""The best buy among the menus seen."""
