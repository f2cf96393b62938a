"""Create the payment ledger."""

import sqlalchemy as sa
from alembic import op

revision = "0002_ledger"
down_revision = "0001_prices"


def upgrade() -> None:
    op.create_table(
        "payment_attempts",
        sa.Column("injection_ref", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("key_hash", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("lease_until", sa.DateTime, nullable=False),
        sa.Column("merchant", sa.Text, nullable=False),
        sa.Column("destination", sa.Text, nullable=False),
        sa.Column("total_cents", sa.BigInteger),
        sa.Column("currency", sa.Text),
        sa.Column("standing", sa.Text, nullable=False),
        sa.Column("refusal", sa.Text),
    )
