"""Create the tables."""

revision = "0002_ledger"
down_revision = "0001_prices"


def upgrade() -> None:
    pass
