"""A single-page practice shop, modelled on iFood's web pages."""
