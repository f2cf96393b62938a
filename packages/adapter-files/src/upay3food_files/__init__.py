"""The files that upay3food reads and writes: backups, tables of orders and TOML settings."""

__version__ = "0.1.0"
__all__: list[str] = []
