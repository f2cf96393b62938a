"""The script that tells, inside a page, whether a press is free or locked."""
