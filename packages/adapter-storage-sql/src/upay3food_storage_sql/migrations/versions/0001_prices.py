"""Create the tables of observations, of the keys they are filed under, and of menus."""

import sqlalchemy as sa
from alembic import op

revision = "0001_prices"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "observations",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("observer_id", sa.Text, nullable=False),
        sa.Column("started_at", sa.DateTime, nullable=False),
        sa.Column("observed_at", sa.DateTime, nullable=False),
        sa.Column("filing_keys", sa.Text, nullable=False),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_index("observations_by_observer", "observations", ["observer_id", "observed_at", "started_at"])
    op.create_index("observations_by_time", "observations", ["observed_at", "id"])
    op.create_table(
        "observation_filings",
        sa.Column("filing_key", sa.Text, primary_key=True),
        sa.Column("observed_at", sa.DateTime, primary_key=True),
        sa.Column("observation_id", sa.Text, primary_key=True),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "menus",
        sa.Column("shop_key", sa.Text, primary_key=True),
        sa.Column("seen_at", sa.DateTime, nullable=False),
        sa.Column("kept_from", sa.DateTime, nullable=False, index=True),
        sa.Column("document", sa.Text, nullable=False),
    )
