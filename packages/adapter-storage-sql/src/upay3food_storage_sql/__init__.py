"""SQLite and PostgreSQL storage for upay3food."""

__version__ = "0.1.0"
