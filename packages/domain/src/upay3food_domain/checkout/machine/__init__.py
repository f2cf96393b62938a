"""The one state machine for presses, cards and orders. It is pure; `table.py` has every transition."""
