"""Create the table of notes, and file each observation by its lines, its order and its shop's service fee."""

import json

import sqlalchemy as sa
from alembic import op

from upay3food_domain.prices.filing import filing_keys
from upay3food_domain.prices.observation import MarketObservation
from upay3food_storage_sql.documents import Undecoded

revision = "0005_notes"
down_revision = "0004_minor_units"

_PAGE = 1000
_REFILE = sa.text("UPDATE observations SET filing_keys = :keys WHERE id = :id")
_FILE = sa.text(
    "INSERT INTO observation_filings (filing_key, observed_at, observation_id) "
    "SELECT :key, observed_at, id FROM observations WHERE id = :id"
)


def upgrade() -> None:
    op.create_table(
        "notes",
        sa.Column("kind", sa.Text, primary_key=True),
        sa.Column("folder", sa.Text, primary_key=True),
        sa.Column("note_key", sa.Text, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
    connection = op.get_bind()
    carts = sa.table("observations", sa.column("id", sa.Text), sa.column("document", sa.Text))
    query = first = sa.select(carts.c.id, Undecoded(carts.c.document)).order_by(carts.c.id).limit(_PAGE)
    op.execute("DELETE FROM observation_filings")
    while rows := connection.execute(query).all():
        keys = {identity: _keys(document) for identity, document in rows}
        connection.execute(
            _REFILE, [{"id": identity, "keys": " ".join(own)} for identity, own in keys.items()]
        )
        if filed := [{"id": identity, "key": key} for identity, own in keys.items() for key in own]:
            connection.execute(_FILE, filed)
        query = first.where(carts.c.id > rows[-1].id)


def _keys(document: str) -> list[str]:
    """By the running release's rules, as that is how it will look for them. A damaged record has none."""
    try:
        return filing_keys(MarketObservation.from_dict(json.loads(document)))
    except (ValueError, TypeError):
        return []
