"""The state machine for presses, cards and orders. It does no I/O. Start with `table.py`."""
