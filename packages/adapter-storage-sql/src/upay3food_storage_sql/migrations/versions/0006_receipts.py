"""Give the ledger an order's number and the total that confirmed it."""

import sqlalchemy as sa
from alembic import op

revision = "0006_receipts"
down_revision = "0005_notes"


def upgrade() -> None:
    op.add_column("payment_attempts", sa.Column("order_number", sa.Text))
    op.add_column("payment_attempts", sa.Column("confirmed_cents", sa.BigInteger))
    op.add_column("payment_attempts", sa.Column("confirmed_currency", sa.Text))
