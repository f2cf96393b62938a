"""The tables of the relay's purchases. No column holds a card, a placeholder, a key or a request."""

from sqlalchemy import BigInteger, Boolean, Column, Date, Index, LargeBinary, String, Table, Text, false

from upay3food_storage_sql.schema import UtcTime, metadata

purchases = Table(
    "relay_purchases",
    metadata,
    Column("id", String, primary_key=True),
    Column("state", String, nullable=False),
    Column("merchant", String, nullable=False),
    Column("asked_at", UtcTime, nullable=False),
    Column("changed_at", UtcTime, nullable=False),
    Column("document", Text, nullable=False),
    Column("kind", String, nullable=False, server_default="question"),
    Column("is_unfinished", Boolean, nullable=False, server_default=false()),
    Index("ix_relay_purchases_unfinished", "is_unfinished", "asked_at", "id"),
    Index("ix_relay_purchases_kind", "kind", "asked_at", "id"),
    Index("ix_relay_purchases_asked", "asked_at", "id"),
    Index("ix_relay_purchases_state", "state", "asked_at", "id"),
    Index("ix_relay_purchases_shop", "merchant", "changed_at"),
)
pictures = Table(
    "relay_pictures",
    metadata,
    Column("purchase_id", String, primary_key=True),
    Column("picture", LargeBinary, nullable=False),
)
# A running sum a day, so that checking a limit reads 31 rows at most.
spending = Table(
    "relay_spending",
    metadata,
    Column("currency", String, primary_key=True),
    Column("day", Date, primary_key=True),
    Column("cents", BigInteger, nullable=False),
)
accounts = Table(
    "relay_accounts",
    metadata,
    Column("merchant", String, primary_key=True),
    Column("digest", String, primary_key=True),
)
addresses = Table("relay_addresses", metadata, Column("digest", String, primary_key=True))
# It has one row.
owner = Table(
    "relay_owner",
    metadata,
    Column("revision", BigInteger, nullable=False),
    Column("rules", Text),
    Column("controls", Text),
)
