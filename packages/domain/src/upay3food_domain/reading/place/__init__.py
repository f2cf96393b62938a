"""Beside the order: which kind of page this is, whose it is, and what its menu offers."""
