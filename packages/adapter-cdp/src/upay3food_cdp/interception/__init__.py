"""Pausing a browser's requests for a guard to settle."""
