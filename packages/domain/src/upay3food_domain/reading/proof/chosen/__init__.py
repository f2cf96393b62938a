"""Whatever is chosen on the page and has a price must be found in the total."""
