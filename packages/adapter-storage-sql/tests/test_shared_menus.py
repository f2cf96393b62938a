"""A store keeps the menus that it has decoded, while other processes write to the same rows."""

from dataclasses import replace
from datetime import UTC, datetime

from upay3food_domain.prices.menus import SeenMenu
from upay3food_domain.reading.page_reading import Menu, MenuItem, Merchant
from upay3food_storage_sql import Database, SqlMenuStore

NOON = datetime(2026, 1, 31, 12, tzinfo=UTC)
ITEMS = (
    MenuItem("1", "Açaí 500ml", "Com granola", "Copos", 2000, 2500, True, False, "https://a.example/1"),
    MenuItem("2", "'); -- %s :a \x00 \ud83c 🍇", sold_out=True),
)
SEEN = SeenMenu("shops.example", Merchant("a", "Açaí da Praça", "belem-pa"), Menu(ITEMS, 0, 2000), NOON, NOON)


def test_a_store_sees_what_another_remembers_changes_and_forgets(database_url):
    with Database(database_url) as database:
        ours, theirs = SqlMenuStore(database), SqlMenuStore(database)
        ours.remember(SEEN)
        assert theirs.kept_since(NOON) == ours.kept_since(NOON) == [SEEN]

        repriced = replace(SEEN, menu=Menu((replace(ITEMS[0], price_cents=2100),)))
        theirs.remember(repriced)
        assert ours.kept_since(NOON) == [repriced]

        theirs.forget_all()
        assert ours.kept_since(NOON) == []
