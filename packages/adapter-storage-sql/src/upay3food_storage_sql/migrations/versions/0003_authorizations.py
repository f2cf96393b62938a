"""Create the table of the relay's authorizations."""

import sqlalchemy as sa
from alembic import op

revision = "0003_authorizations"
down_revision = "0002_ledger"


def upgrade() -> None:
    op.create_table(
        "relay_authorizations",
        sa.Column("injection_ref", sa.String, primary_key=True),
        sa.Column("transaction_id", sa.String, nullable=False),
        sa.Column("profile_id", sa.String, nullable=False),
        sa.Column("merchant", sa.String, nullable=False),
        sa.Column("max_total_cents", sa.BigInteger),
        sa.Column("currency", sa.String),
        sa.Column("created_at", sa.DateTime, nullable=False, index=True),
        sa.Column("expires_at", sa.DateTime, nullable=False),
        sa.Column("placeholder_seal", sa.String, nullable=False),
        sa.Column("account_seal", sa.String),
        sa.Column("keys_seal", sa.String, nullable=False),
        sa.Column("card_seal", sa.String, nullable=False),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("flight_id", sa.String),
        sa.Column("lease_until", sa.DateTime),
    )
