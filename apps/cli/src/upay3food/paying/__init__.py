"""Paying from Python, and what the `pay` command shares with it."""
