"""Create the tables of the relay's purchases, their pictures, the rules and the pinned accounts."""

import sqlalchemy as sa
from alembic import op

revision = "0007_purchases"
down_revision = "0006_receipts"


def upgrade() -> None:
    op.create_table(
        "relay_purchases",
        sa.Column("id", sa.String, primary_key=True),
        sa.Column("state", sa.String, nullable=False),
        sa.Column("merchant", sa.String, nullable=False),
        sa.Column("asked_at", sa.DateTime, nullable=False),
        sa.Column("changed_at", sa.DateTime, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
        sa.Index("ix_relay_purchases_asked", "asked_at", "id"),
        sa.Index("ix_relay_purchases_state", "state", "asked_at", "id"),
        sa.Index("ix_relay_purchases_shop", "merchant", "changed_at"),
    )
    op.create_table(
        "relay_pictures",
        sa.Column("purchase_id", sa.String, primary_key=True),
        sa.Column("picture", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "relay_spending",
        sa.Column("currency", sa.String, primary_key=True),
        sa.Column("day", sa.Date, primary_key=True),
        sa.Column("cents", sa.BigInteger, nullable=False),
    )
    op.create_table(
        "relay_accounts",
        sa.Column("merchant", sa.String, primary_key=True),
        sa.Column("digest", sa.String, primary_key=True),
    )
    owner = op.create_table(
        "relay_owner",
        sa.Column("revision", sa.BigInteger, nullable=False),
        sa.Column("rules", sa.Text),
    )
    op.bulk_insert(owner, [{"revision": 0}])
