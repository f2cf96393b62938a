"""Each item's price over time."""

from dataclasses import replace

import pytest
from hypothesis import given, strategies as st

from support.prices import DAY, Buyer, item, menu, page, shop

NORTE = shop("Norte")


@pytest.fixture
def buyer():
    return Buyer()


def pizza(cents, was=None):
    return menu(item("Pizza grande", cents, original_price_cents=was), ("Pudim", 900))


@pytest.mark.parametrize("now", [4990, 5190])
def test_a_former_price_that_she_never_saw_is_answered_by_the_one_that_she_did(buyer, now):
    buyer.browses(NORTE, pizza(4990))
    buyer.browses(shop("Sul"), pizza(100), DAY)
    for minute in (0, 1, 5):
        (found,) = buyer.browses(NORTE, pizza(now, 6490), 9 * DAY + minute).item_prices
        assert (found.earlier.price_cents, found.earlier_age_seconds // 86400) == (4990, 9)
        assert (found.price_cents, found.original_price_cents, found.original_seen) == (now, 6490, False)


def test_a_true_reduction_is_confirmed_and_a_first_sight_says_nothing(buyer):
    assert buyer.browses(NORTE, pizza(6490, 7000)).item_prices == ()
    assert buyer.browses(NORTE, pizza(4990, 6490), DAY).item_prices[0].original_seen


def test_an_open_dish_has_its_own_history_though_the_shop_made_it_anew(buyer):
    buyer.browses(NORTE, pizza(4990))
    dish = replace(item("PIZZA GRANDE", 5500), id="made-anew")
    (found,) = buyer.sees(page("PRODUCT", NORTE, 3 * DAY, dish=dish)).item_prices
    assert [point.price_cents for point in found.points] == [4990, 5500]


def test_namesakes_on_one_menu_are_not_one_price_that_moves(buyer):
    seen = menu(item("Calabresa", 3000), replace(item("Calabresa", 5000), id="large"))
    assert [buyer.browses(NORTE, seen, day * DAY).item_prices for day in range(3)] == [()] * 3


def test_a_price_that_holds_keeps_only_its_first_and_last_sighting(buyer):
    for day, cents in enumerate([4990] * 5 + [5500] * 3):
        buyer.browses(NORTE, pizza(cents), day * DAY)
    (found,) = buyer.book.item_histories("norte pizza")
    assert [(point.seen_at.day - 10, point.price_cents) for point in found.points] == [
        *[(0, 4990), (4, 4990)],
        *[(5, 5500), (7, 5500)],
    ]


@pytest.mark.parametrize(("minutes", "sightings"), [(59, 1), (60, 2)])
def test_beside_a_price_that_moves_one_that_holds_is_seen_once_a_visit(buyer, minutes, sightings):
    buyer.browses(NORTE, pizza(4990))
    buyer.browses(NORTE, pizza(4990, 6490), minutes)
    seen = {found.title: len(found.points) for found in buyer.book.item_histories()}
    assert seen == {"Pizza grande": 2, "Pudim": sightings}


@given(
    st.lists(st.integers(1, 4), min_size=1, max_size=8).flatmap(lambda p: st.permutations([*enumerate(p)]))
)
def test_files_read_in_any_order_give_the_true_lowest_highest_and_latest(sightings):
    buyer = Buyer()
    for day, cents in sightings:
        buyer.browses(NORTE, pizza(cents), day * DAY)
    (found,) = buyer.book.item_histories("pizza")
    prices = [cents for _, cents in sorted(sightings)]
    assert (found.lowest_cents, found.highest_cents, found.price_cents) == (
        min(prices),
        max(prices),
        prices[-1],
    )
