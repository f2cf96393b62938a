"""The released format counted every currency in hundredths."""

import json
from dataclasses import replace
from datetime import UTC, datetime
from importlib import import_module

import pytest
from hypothesis import given, strategies as st

from support import prices
from support.releases import copy_released
from upay3food_domain import MarketObservation, Money, filing_keys
from upay3food_domain.currencies import CODES, minor_digits
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.quote import Charge, ItemLine, OrderQuote
from upay3food_storage_sql import (
    Database,
    SqlLedger,
    SqlMenuStore,
    SqlObservationStore,
    SqlPurchaseStore,
)

migration = import_module("upay3food_storage_sql.migrations.versions.0004_minor_units")


def released_in(url, currency, edit=lambda row: row):
    """The released database's rows with another currency's name on them."""

    def renamed(row):
        return edit({k: v.replace("BRL", currency) if isinstance(v, str) else v for k, v in row.items()})

    return copy_released("0003_authorizations", url, renamed)


@pytest.mark.parametrize(
    ("currency", "total", "ceiling", "price"),
    [("CLP", 33, 50, 37), ("KWD", 32980, 50990, 36900), ("HUF", 3298, 5099, 3690)],
)
def test_every_store_keeps_its_values(database_url, currency, total, ceiling, price):
    def with_odd_ceiling(row):
        return row | {"max_total_cents": 5099} if row.get("max_total_cents") else row

    released_in(database_url, currency, with_odd_ceiling).close()
    for _opening in range(2):
        with Database(database_url) as database:
            carts = list(SqlObservationStore(database).newest_first())
            [seen] = SqlMenuStore(database).kept_since(datetime(2000, 1, 1, tzinfo=UTC))
            attempts = [attempt for entry in SqlLedger(database).entries() for attempt in entry.attempts]
            with SqlPurchaseStore(database).reading() as book:
                ceilings = {one.total for one in book.newest(100)}
        assert (len(carts), carts[0].quote.total) == (3, Money(total, currency))
        assert seen.menu.items[0].original_price_cents == price
        assert {attempt.total for attempt in attempts} == {None, Money(total, currency)}
        assert ceilings == {None, Money(ceiling, currency)}


def test_a_damaged_record_does_not_keep_the_rest_from_opening(database_url):
    def cut(row):
        return row | {"document": row["document"][:-1]} if "shop_key" in row else row

    with released_in(database_url, "JPY", cut) as database:
        assert next(SqlObservationStore(database).newest_first()).total_cents == 33
        assert SqlMenuStore(database).kept_since(datetime(2000, 1, 1, tzinfo=UTC)) == []
        assert database.damaged()


amounts = st.integers(0, 999)


@given(st.lists(amounts, min_size=1, max_size=4), st.lists(amounts, min_size=3, max_size=3), amounts)
def test_a_cart_in_fractions_of_a_yen_still_adds_up_and_is_filed_as_before(lines, fees, discount):
    delivery, service, tip = fees
    discount = min(discount, sum(lines))
    total = sum(lines) + sum(fees) - discount
    items = tuple(ItemLine("Açaí 500ml", 1, cents) for cents in lines)
    quote = OrderQuote("JPY", sum(lines), delivery, service, (Charge("Tip", tip),), discount, total, items)
    buyer = prices.Buyer()
    buyer.checkout(prices.shop("Loja"), prices.quote())
    [cart] = buyer.book.history()
    valid = validate(quote)
    old = replace(cart, quote=valid)
    plain = json.loads(json.dumps(old.to_dict()))

    migration._convert_cart(plain)

    new = MarketObservation.from_dict(plain)
    assert abs(new.total_cents * 100 - total) <= 50
    assert filing_keys(new) == filing_keys(old)


def test_the_stored_minor_units_are_the_domains():
    """If a newer CLDR moves a minor unit, the stored amounts need a migration of their own."""
    assert {
        code: 10 ** minor_digits(code) for code in CODES if minor_digits(code) != 2
    } == migration.MINOR_UNITS
