"""The tables of observations and of the keys they are filed under."""

import sqlalchemy as sa

from upay3food_storage_sql.schema import UtcTime, metadata

observations = sa.Table(
    "observations",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("observer_id", sa.Text, nullable=False),
    sa.Column("started_at", UtcTime, nullable=False),
    sa.Column("observed_at", UtcTime, nullable=False),
    # The keys as they were filed, so that a release with other rules can still remove them.
    sa.Column("filing_keys", sa.Text, nullable=False),
    sa.Column("document", sa.Text, nullable=False),
    sa.Index("observations_by_observer", "observer_id", "observed_at", "started_at"),
    sa.Index("observations_by_time", "observed_at", "id"),
)
filings = sa.Table(
    "observation_filings",
    metadata,
    sa.Column("filing_key", sa.Text, primary_key=True),
    sa.Column("observed_at", UtcTime, primary_key=True),
    sa.Column("observation_id", sa.Text, primary_key=True),
    sqlite_with_rowid=False,
)
