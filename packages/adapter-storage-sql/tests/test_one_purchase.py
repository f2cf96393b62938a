"""Released formats kept authorizations in a table of their own, and a purchase's card in both."""

import json
from dataclasses import asdict
from datetime import UTC, datetime

import pytest

from support.releases import copy_released
from support.vault import TOKEN, VaultRig
from upay3food_domain import Refused, Unknown
from upay3food_storage_sql import SqlPurchaseStore


@pytest.mark.parametrize("revision", ["0003_authorizations", "0007_purchases"])
def test_an_authorization_is_still_usable_or_still_spent(database_url, revision):
    rig, placeholders = VaultRig(), {}
    rig.now = datetime(2026, 12, 25, 13, 45, tzinfo=UTC)

    def sealed_to_the_rig(row):
        if "placeholder_seal" not in row:
            return row
        names = row["injection_ref"], row["transaction_id"], "stripe"
        issued, placeholders[names[0]] = rig.vault.issue(*names, None, keep_bin=False)
        return row | asdict(issued) | {"keys_seal": rig.register.keys.own_seal}

    def send(listed):
        rig.granted = listed | {"placeholder": placeholders[listed["injection_ref"]].to_dict()}
        return rig.send()

    with copy_released(revision, database_url, sealed_to_the_rig) as database:
        rig.purchases = SqlPurchaseStore(database)
        rig.restart()
        listed = rig.authorizing.newest(9)[::-1]
        assert [each["state"] for each in listed] == ["open", "unknown", "relayed", "unknown", "cancelled"]
        spent = [Unknown(), Refused("already_relayed"), Unknown(), Refused("payment_released")]
        assert (list(map(send, listed)), len(rig.received)) == ([TOKEN, *spent], 1)


@pytest.mark.parametrize(
    ("purchase", "authorization", "merged"),
    [
        (("approved", "no"), "open", ("approved", "no")),
        (("approved", "no"), "sending", ("unknown", "maybe")),
        (("unknown", "maybe"), "open", ("unknown", "maybe")),
        (("unknown", "maybe"), "relayed", ("ordered", "yes")),
        (("cancelled", "maybe"), "unknown", ("cancelled", "maybe")),
    ],
)
def test_of_two_records_of_a_purchases_card_the_graver_holds(database_url, purchase, authorization, merged):
    def edit(row):
        if row.get("injection_ref") == "inj_0":
            return row | {"injection_ref": "pur_0", "state": authorization}
        if row.get("id") != "pur_0":
            return row
        changes = {"state": purchase[0], "card_sent": purchase[1], "order_sent": "no"}
        return row | {"state": purchase[0], "document": json.dumps(json.loads(row["document"]) | changes)}

    with (
        copy_released("0007_purchases", database_url, edit) as database,
        SqlPurchaseStore(database).reading() as book,
    ):
        found = book.find("pur_0")
        assert (found.state, found.card, found.kind) == (*merged, "question")
        assert found in book.in_state([found.state], 9)
