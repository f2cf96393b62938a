"""The rules of our own relay, the one process that holds the real card."""
