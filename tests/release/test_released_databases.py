"""Each released format opens whole. Beside each database is what it held when that release wrote it."""

import json
import shutil
from dataclasses import asdict
from datetime import UTC, datetime

import pytest

from support.command import json_lines, upay3food
from support.requirements import FIXTURES
from upay3food_domain import filing_keys
from upay3food_storage_sql import (
    Database,
    SqlAuthorizationStore,
    SqlLedger,
    SqlMenuStore,
    SqlObservationStore,
)
from upay3food_storage_sql.migrating import REVISIONS

RELEASED = sorted((FIXTURES / "releases").glob("*.sqlite3"))


def contents(database):
    everything = {
        "observations": [cart.to_dict() for cart in SqlObservationStore(database).newest_first()],
        "menus": [
            menu.to_dict() for menu in SqlMenuStore(database).kept_since(datetime(2000, 1, 1, tzinfo=UTC))
        ],
        "ledger": [asdict(entry) for entry in SqlLedger(database).entries()],
        "authorizations": [asdict(one) for one in SqlAuthorizationStore(database).newest(100)],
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
