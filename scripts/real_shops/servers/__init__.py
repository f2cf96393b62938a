"""How each shop's server is configured and stocked."""
