"""Starting a browser of our own, and cleaning up after it."""
