"""Stage 4: each way in which the rows could make the total, from a closed list. Never a subset."""
