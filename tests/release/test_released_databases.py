"""Each released format opens whole. Beside each database is what it held when that release wrote it."""

import json
import shutil
from dataclasses import asdict
from datetime import UTC, datetime, timedelta

import pytest

from support.card_requests import MERCHANT
from support.command import json_lines, upay3food
from support.prices import NOON
from support.requirements import FIXTURES
from upay3food_domain import filing_keys
from upay3food_domain.purchases.documents import stored_document
from upay3food_domain.result import plain
from upay3food_storage_sql import (
    Database,
    SqlLedger,
    SqlMenuStore,
    SqlObservationStore,
    SqlPurchaseStore,
    sql_price_book,
)
from upay3food_storage_sql.migrating import REVISIONS

RELEASED = sorted((FIXTURES / "releases").glob("*.sqlite3"))
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


def as_authorization(purchase):
    """In the shape of the formats that kept it apart from purchases."""
    call, unused = purchase.card_call, "open" if purchase.state == "approved" else purchase.state
    return asdict(purchase.authorization) | {
        "injection_ref": purchase.id,
        "merchant": purchase.question.merchant,
        "max_total": purchase.total and asdict(purchase.total),
        "created_at": purchase.asked_at,
        "expires_at": purchase.expires_at,
        "keys_seal": purchase.keys_seal,
        "state": {"no": unused, "maybe": "sending" if call else "unknown", "yes": "relayed"}[purchase.card],
        "flight_id": call and call.id,
        "lease_until": call and call.lease_until,
    }


def purchases(database):
    with SqlPurchaseStore(database).reading() as book:
        asked = [one for one in book.newest(100) if not one.authorization]
        return {
            "purchases": [
                stored_document(one) | {"picture": book.picture(one.id), "card_calls": []} for one in asked
            ],
            "authorizations": [as_authorization(one) for one in book.newest(100) if one.authorization],
            "rules": plain(book.rules()),
            "controls": plain(book.controls()),
            "spent": book.spent_since(LONG_AGO.date(), "BRL"),
            "accounts": sorted(book.accounts(MERCHANT)),
        }


def contents(database):
    prices = sql_price_book(database, observer_id="buyer", clock=lambda: NOON + timedelta(days=30))
    everything = {
        **purchases(database),
        "orders": [order.to_dict() for order in prices.orders()],
        "item_prices": [item.to_dict() for item in prices.item_histories()],
        "observations": [cart.to_dict() for cart in SqlObservationStore(database).newest_first()],
        "menus": [menu.to_dict() for menu in SqlMenuStore(database).kept_since(LONG_AGO)],
        "ledger": [asdict(entry) for entry in SqlLedger(database).entries()],
    }
    return json.loads(json.dumps(everything, default=str))


def with_only_the_keys_of(old, new):
    """Later releases may add keys."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: with_only_the_keys_of(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(with_only_the_keys_of, old, new))
    return new


@pytest.mark.parametrize("released", RELEASED, ids=lambda file: file.stem)
def test_a_released_database_opens_whole(released, tmp_path):
    held = json.loads(released.with_suffix(".json").read_text(encoding="utf-8"))
    assert all(held.values())
    url = f"sqlite:///{shutil.copy(released, tmp_path)}"
    with Database(url) as database:
        assert with_only_the_keys_of(held, contents(database)) == held
        store = SqlObservationStore(database)
        for cart in store.newest_first():
            assert all(cart in store.filed_under([key]) for key in filing_keys(cart))
    listed = json_lines(upay3food("history", "--json", env={"UPAY3FOOD_DATABASE_URL": url}))
    assert with_only_the_keys_of(held["observations"], listed) == held["observations"]


def test_the_present_format_has_a_database_among_them():
    assert REVISIONS[-1] in [file.stem for file in RELEASED]
