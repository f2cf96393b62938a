"""The domain's results and reason codes, as sentences and tables for a terminal."""
