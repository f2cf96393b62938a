"""The price book on real databases and on a real menu."""

import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest
import sqlalchemy as sa

from support.pages import fixture, read
from support.prices import Buyer, quote, shop
from support.requirements import REPOSITORY, outside_data
from upay3food_storage_sql import Database, SqlMenuStore, SqlNoteStore, SqlObservationStore, observations

ONE_TAB = """
import sys
from support.pages import fixture, read
from support.prices import Buyer, quote, shop
from upay3food_storage_sql import Database, SqlMenuStore, SqlObservationStore

with Database(sys.argv[1]) as database:
    buyer = Buyer(SqlObservationStore(database), SqlMenuStore(database))
    print("ready", flush=True)
    sys.stdin.read()
    for minute in range(int(sys.argv[2]), 30, 3):
        buyer.bag(shop("Norte"), quote(1000 + minute), minute)
"""


def buyer_on(database):
    return Buyer(SqlObservationStore(database), SqlMenuStore(database), notes=SqlNoteStore(database))


@pytest.fixture
def database(database_url):
    with Database(database_url) as opened:
        yield opened


def test_processes_recording_one_cart_at_once_leave_one_row_with_its_last_state(database_url, database):
    options = {"cwd": REPOSITORY / "tests", "stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    tabs = [
        subprocess.Popen([sys.executable, "-c", ONE_TAB, database_url, start], **options) for start in "012"
    ]
    ready = [tab.stdout.readline() for tab in tabs]
    for tab in tabs:
        tab.stdin.close()
    for tab in tabs:
        with tab:
            assert tab.wait() == 0
    assert ready == ["ready\n"] * 3
    assert buyer_on(database).totals == [1029]


def test_history_longer_than_a_page_loses_and_repeats_nothing(database, monkeypatch):
    monkeypatch.setattr(observations, "_PAGE", 3)
    buyer = buyer_on(database)
    for number in range(9):
        buyer.checkout(shop(f"Loja {number}"), quote(number), number // 4)
    assert sorted(buyer.totals) == list(range(9))


def test_forgetting_leaves_no_key_behind(database):
    def keys():
        with database.reading() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(observations.filings))

    buyer = buyer_on(database)
    buyer.bag(shop("Norte"), quote())
    cart = buyer.checkout(shop("Norte"), quote(900, "Suco 300ml"), 1).observation
    assert keys() > 0
    buyer.book.forget(cart.id)
    assert keys() == 0


@pytest.mark.parametrize(
    "damage",
    [
        "document = substr(document, 1, 50)",
        "document = '[]'",
        "document = CAST(x'7bff7d' AS TEXT)",
        """document = replace(document, '"total_cents":2000', '"total_cents":1')""",
        "document = '', observed_at = 'yesterday'",
    ],
)
def test_a_damaged_record_is_named_stops_nothing_and_can_be_forgotten(tmp_path, damage):
    with Database(f"sqlite:///{tmp_path}/store") as database:
        buyer = buyer_on(database)
        broken = buyer.checkout(shop("Norte"), quote(2000)).observation
        buyer.checkout(shop("Sul"), quote(2100))
        assert not database.damaged()
        with closing(sqlite3.connect(tmp_path / "store")) as editor, editor:
            editor.execute(f"UPDATE observations SET {damage} WHERE id = ?", [broken.id])
        assert buyer.checkout(shop("Leste"), quote(2200), 1).comparison.count == 1
        assert (buyer.totals, buyer.exports().count("\n")) == ([2200, 2100], 2)
        assert database.damaged() == {broken.id}
        assert (buyer.book.forget(broken.id), buyer.book.forget_all()) == (True, 2)


def test_the_saved_pages_of_one_order_are_one_cart_with_its_pix_checked(database):
    buyer = buyer_on(database)
    pages = [read(fixture(name)) for name in ("bag", "checkout", "pix", "confirmation")]
    bag, checkout, pix, confirmation = map(buyer.sees, pages)
    assert (bag.effect, checkout.effect, pix.pix.expected_cents) == ("new", "updated", 3298)
    assert checkout.reading.merchant.by_name_only
    assert confirmation.ordered.merchant == bag.reading.merchant
    assert not any(buyer.sees(again).recorded for again in pages)
    assert (buyer.totals, buyer.book.spending()[0].orders) == ([3298], 1)


def test_best_finds_the_drinks_of_a_real_menu_with_their_price_per_litre(database):
    reading = read(outside_data("ifood-menu.html").read_bytes())
    buyer = buyer_on(database)
    buyer.sees(reading, imported=True)
    for search in ("refrigerante", "REFRI 350ml", "bebidas"):
        (offer,) = buyer.book.best(search).offers
        assert (offer.price_cents, offer.unit_price_cents, offer.per) == (800, 2286, "litre")
        assert (offer.quantity, offer.order.top_up_cents) == (1, 1200)
        assert offer.order.unknown == ("delivery_fee", "service_fee")
        assert "?prato=" in offer.url
