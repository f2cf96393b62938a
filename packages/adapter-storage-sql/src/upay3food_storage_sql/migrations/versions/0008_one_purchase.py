"""Keep each authorization as a purchase, and add the addresses that the owner has approved."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0008_one_purchase"
down_revision = "0007_purchases"

_LARGEST_TOTAL = 10**13 - 1
_STATE_AND_CARD = {
    "open": ("approved", "no"),
    "cancelled": ("cancelled", "no"),
    "sending": ("unknown", "maybe"),
    "unknown": ("unknown", "maybe"),
    "relayed": ("ordered", "yes"),
}
_AUTHORIZATION = ("transaction_id", "profile_id", "placeholder_seal", "account_seal", "card_seal")


def upgrade() -> None:
    op.create_table("relay_addresses", sa.Column("digest", sa.String, primary_key=True))
    op.add_column("relay_purchases", sa.Column("kind", sa.String, nullable=False, server_default="question"))
    op.create_index("ix_relay_purchases_kind", "relay_purchases", ["kind", "asked_at", "id"])
    connection = op.get_bind()
    authorizations, purchases = (
        sa.Table(name, sa.MetaData(), autoload_with=connection)
        for name in ("relay_authorizations", "relay_purchases")
    )
    for row in connection.execute(sa.select(authorizations)).mappings().all():
        its_purchase = purchases.c.id == row["injection_ref"]
        if (document := connection.scalar(sa.select(purchases.c.document).where(its_purchase))) is None:
            connection.execute(purchases.insert(), _as_purchase(row))
            continue
        # A damaged purchase stays as it is, and is reported to whoever reads it.
        with suppress(ValueError, TypeError, KeyError):
            connection.execute(
                purchases.update().where(its_purchase), _with_card_of(row, json.loads(document))
            )
    op.drop_table("relay_authorizations")


def _as_purchase(row: sa.RowMapping) -> dict[str, Any]:
    """It has no `counted_on`, as it was given outside the limits."""
    (state, card), cents = _STATE_AND_CARD[row["state"]], row["max_total_cents"]
    document = {
        **dict.fromkeys(("receipt", "earlier_id", "new_account", "card_status")),
        **dict.fromkeys(("bank_is_waiting", "has_picture", "has_pix"), False),
        "purchase_id": row["injection_ref"],
        "state": state,
        "merchant": row["merchant"],
        "total_cents": cents and min(cents, _LARGEST_TOTAL),
        "currency": row["currency"],
        "proof": "none",
        "waits_because": [],
        "approved_by": "owner",
        "order_sent": "no",
        "card_sent": card,
        "asked_at": _iso(row["created_at"]),
        "changed_at": _iso(row["created_at"]),
        "expires_at": _iso(row["expires_at"]),
        "keys_seal": row["keys_seal"],
        "card_call": row["flight_id"] and {"id": row["flight_id"], "lease_until": _iso(row["lease_until"])},
        "authorization": {name: row[name] for name in _AUTHORIZATION},
    }
    return {
        "id": row["injection_ref"],
        "kind": "authorization",
        "state": state,
        "merchant": row["merchant"],
        "asked_at": row["created_at"],
        "changed_at": row["created_at"],
        "document": json.dumps(document),
    }


def _with_card_of(row: sa.RowMapping, purchase: dict[str, Any]) -> dict[str, Any]:
    """Of two records of one card, the one by which more went holds. What the owner resolved stays."""
    card = max(purchase["card_sent"], _STATE_AND_CARD[row["state"]][1], key=("no", "maybe", "yes").index)
    if card != purchase["card_sent"] and purchase["state"] in ("approved", "unknown"):
        purchase["state"] = "unknown" if "maybe" in (card, purchase["order_sent"]) else "ordered"
    return {"state": purchase["state"], "document": json.dumps(purchase | {"card_sent": card})}


def _iso(moment: datetime) -> str:
    return moment.replace(tzinfo=UTC).isoformat()
