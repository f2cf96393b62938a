"""The wiring: the only modules of this package that name concrete adapters."""
