"""The entry for Python agents: `pay`, `guard` and `launch`, and what their blocks are given."""
