"""Create the tables."""

revision = "0001_prices"
down_revision = None


def upgrade() -> None:
    pass
