"""Keep the owner's pause and logins, and mark the purchases that time alone may still change."""

import sqlalchemy as sa
from alembic import op

revision = "0009_owner_controls"
down_revision = "0008_one_purchase"


def upgrade() -> None:
    op.add_column("relay_owner", sa.Column("controls", sa.Text))
    op.add_column(
        "relay_purchases", sa.Column("is_unfinished", sa.Boolean, nullable=False, server_default=sa.false())
    )
    op.create_index("ix_relay_purchases_unfinished", "relay_purchases", ["is_unfinished", "asked_at", "id"])
