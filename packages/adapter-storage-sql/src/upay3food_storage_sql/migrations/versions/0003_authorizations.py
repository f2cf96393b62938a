"""Create the tables."""

revision = "0003_authorizations"
down_revision = "0002_ledger"


def upgrade() -> None:
    pass
