"""Origins, requests and responses, as plain values."""
