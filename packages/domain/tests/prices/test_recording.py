import json
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone

import pytest
from hypothesis import given, strategies as st

from support.prices import DAY, HOUR, NOON, Buyer, menu, named, page, quote, shop
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.observation import MarketObservation
from upay3food_domain.reading.gate import validate
from upay3food_domain.reading.page_reading import Merchant
from upay3food_domain.reading.quote import Evidence

NORTE, SUL = shop("Açaí Norte"), shop("Açaí Sul")


@pytest.fixture
def buyer():
    return Buyer()


def test_a_cart_keeps_only_its_latest_state(buyer):
    reports = [
        buyer.bag(NORTE, quote(2000)),
        buyer.bag(NORTE, quote(4000), 1),
        buyer.checkout(NORTE, quote(4100), 2),
    ]
    assert [report.effect for report in reports] == ["new", "updated", "updated"]
    assert buyer.totals == [4100]


def test_a_cart_lasts_until_sixty_minutes_pass_with_no_new_state(buyer):
    for minute, cents in [(0, 1), (59, 2), (118, 3), (178, 4)]:
        buyer.bag(NORTE, quote(cents), minute)
    assert buyer.totals == [4, 3]


def test_another_shop_site_or_observer_is_another_cart(buyer):
    buyer.bag(NORTE, quote())
    buyer.bag(SUL, quote())
    buyer.sees(page("CART", NORTE, source="other.example", quote=quote()))
    Buyer(buyer.observations, observer_id="neighbour").bag(NORTE, quote())
    assert len(buyer.totals) == 4


def test_a_snapshot_that_arrives_after_a_newer_one_changes_nothing(buyer):
    buyer.checkout(NORTE, quote(3000), -DAY)
    buyer.checkout(NORTE, quote(4000), 10)
    before = list(buyer.book.history())
    late = buyer.bag(NORTE, quote(2000), 5)
    assert (late.superseded, late.recorded, late.new_low) == (True, False, False)
    assert list(buyer.book.history()) == before


def test_a_checkout_outranks_a_bag_of_the_same_moment(buyer):
    buyer.checkout(NORTE, quote(4000))
    assert buyer.bag(NORTE, quote(2000)).superseded
    assert buyer.totals == [4000]


def test_reading_a_file_twice_records_once_even_an_old_one(buyer):
    buyer.checkout(NORTE, quote(3000))
    effects = [buyer.checkout(NORTE, quote(2000), -30 * DAY).effect for _ in range(2)]
    assert effects == ["new", "unchanged"]
    assert buyer.totals == [3000, 2000]


@given(
    st.lists(st.tuples(st.sampled_from([NORTE, SUL, named("Açaí Norte")]), st.integers(0, 300)), max_size=8)
)
def test_reading_any_files_again_in_any_order_changes_nothing(files):
    buyer = Buyer()
    for merchant, minute in files:
        buyer.checkout(merchant, quote(1000 + minute), minute)
    once = list(buyer.book.history())
    for merchant, minute in reversed(files):
        assert not buyer.checkout(merchant, quote(1000 + minute), minute).recorded
    assert list(buyer.book.history()) == once


@pytest.mark.parametrize("other", [named("AÇAI  norte"), None])
@pytest.mark.parametrize("id_first", [True, False])
def test_the_bag_and_the_checkout_are_one_cart_whichever_has_the_id(buyer, other, id_first):
    first, second = (NORTE, other) if id_first else (other, NORTE)
    buyer.bag(first, quote(2000))
    report = buyer.checkout(second, quote(2100), 1)
    (cart,) = buyer.book.history()
    assert (cart.merchant.id, cart.city, cart.total_cents) == (NORTE.id, "belem-pa", 2100)
    assert report.merchant == cart.merchant


def test_a_bag_with_only_an_id_joins_a_checkout_with_only_a_name_by_its_items(buyer):
    buyer.bag(Merchant(NORTE.id), quote(2000))
    buyer.checkout(named("Açaí Norte"), quote(2100), 1)
    assert [cart.merchant for cart in buyer.book.history()] == [Merchant(NORTE.id, "Açaí Norte")]


def test_a_checkout_with_no_shop_and_other_items_is_another_cart(buyer):
    buyer.bag(NORTE, quote(2000))
    buyer.checkout(None, quote(900, "Pastel"), 1)
    assert buyer.totals == [900, 2000]


def test_two_branches_with_one_name_are_two_carts(buyer):
    buyer.bag(NORTE, quote())
    buyer.bag(replace(NORTE, id="branch"), quote(), 1)
    assert len(buyer.totals) == 2


def test_a_shop_known_by_name_takes_its_id_and_city_from_its_menu(buyer):
    buyer.browses(NORTE, menu(("Açaí 500ml", 2000)))
    assert buyer.checkout(named("Açaí Norte"), quote(), 1).observation.merchant == NORTE


def test_only_a_valid_bag_or_checkout_is_recorded(buyer):
    wrong = buyer.checkout(NORTE, validate(replace(quote().quote, total_cents=1)))
    assert (wrong.recorded, wrong.comparison, wrong.breakdown) == (False, None, None)
    assert not buyer.sees(page("UNKNOWN", NORTE, quote=quote())).recorded
    assert buyer.totals == []
    assert buyer.checkout(NORTE, quote()).recorded


def test_without_recording_nothing_is_stored_and_the_page_is_still_compared(buyer):
    buyer.checkout(SUL, quote(1900))
    report = buyer.sees(page("CART", NORTE, 1, quote=quote(), menu=menu(("Açaí 500ml", 2000))), record=False)
    buyer.sees(page("ORDER_CONFIRMATION", None, 2), record=False)
    assert (report.recorded, report.comparison.difference_cents) == (False, 100)
    assert (buyer.totals, buyer.book.spending(), buyer.book.best("açaí").outcome) == ([1900], [], "no_menus")


def test_neither_the_url_nor_the_pages_own_text_is_kept(buyer):
    seen = validate(replace(quote().quote, evidence=(Evidence("total", "div", "Rua das Flores, 10"),)))
    report = buyer.sees(page("CHECKOUT", NORTE, url="https://www.ifood.com.br/?token=abc", quote=seen))
    assert report.observation.quote.quote.evidence == ()
    assert "token" not in json.dumps(report.to_dict())


def test_a_time_at_the_end_of_the_calendar_is_refused_in_one_line(buyer):
    with pytest.raises(InvalidInput, match="year from 1900"):
        buyer.book.consider(
            replace(page("CART", NORTE, quote=quote()), observed_at=datetime(1, 1, 1, tzinfo=UTC))
        )


def test_forgetting_one_or_all(buyer):
    buyer.browses(NORTE, menu(("Açaí 500ml", 2000)))
    first = buyer.bag(NORTE, quote(1)).observation
    buyer.bag(SUL, quote(2))
    assert (buyer.book.forget(first.id), buyer.book.forget(first.id), buyer.totals) == (True, False, [2])
    assert (buyer.book.forget_all(), buyer.totals, buyer.book.best("açaí").outcome) == (1, [], "no_menus")


class TestOrders:
    def test_only_a_cart_whose_confirmation_followed_counts_as_spent(self, buyer):
        buyer.checkout(SUL, quote(9000))
        buyer.checkout(NORTE, quote(3000, delivery=700, service=100, discount=600), 1, tab="1")
        assert buyer.book.spending() == []
        assert buyer.confirms(3, tab="1").ordered.merchant == NORTE
        assert [month.to_dict() for month in buyer.book.spending(UTC)] == [
            {"month": "2026-03", "currency": "BRL", "orders": 1, "total_cents": 3200}
            | {"food_cents": 2400, "fees_cents": 800, "discount_cents": 600, "fees_percent": 25}
            | {"items_cents": 3000, "delivery_cents": 700, "service_cents": 100, "other_fees_cents": 0}
            | {"fees_discount_cents": 0, "unsplit_cents": 0, "unsplit_orders": 0, "is_food": True}
        ]

    @pytest.mark.parametrize("order", ["1001", None])
    def test_a_confirmation_seen_again_orders_no_abandoned_cart(self, buyer, order):
        buyer.checkout(SUL, quote(9000))
        buyer.checkout(NORTE, quote(3000), 1, tab="1")
        again = [buyer.confirms(minute, order, tab=tab) for minute, tab in [(3, "1"), (3, "1"), (9, None)]]
        assert [report.ordered.total_cents for report in again] == [3000] * 3
        assert buyer.book.spending()[0].orders == 1

    def test_tracking_one_order_does_not_order_the_next_cart_but_its_own_confirmation_does(self, buyer):
        buyer.checkout(NORTE, quote(3000))
        buyer.confirms(1)
        buyer.checkout(SUL, quote(500), 80)
        buyer.confirms(81)
        assert buyer.book.spending()[0].total_cents == 3000
        buyer.confirms(82, "1002")
        assert buyer.book.spending()[0].total_cents == 3500

    def test_a_confirmation_too_early_too_late_or_of_something_else_orders_nothing(self, buyer):
        buyer.checkout(NORTE, quote(3000))
        assert buyer.confirms(-1).ordered is buyer.confirms(HOUR).ordered is None
        assert buyer.confirms(1, merchant=SUL).ordered is buyer.confirms(1, quote=quote(5)).ordered is None
        own = buyer.confirms(1, merchant=named("Açaí Norte"), quote=quote(3000))
        assert (own.ordered.total_cents, own.comparison.verdict) == (3000, "no_comparables")

    def test_the_bag_after_an_order_is_a_new_cart_and_the_orders_own_file_is_not(self, buyer):
        buyer.checkout(NORTE, quote(3000))
        buyer.confirms(1)
        buyer.bag(NORTE, quote(500), 5)
        assert buyer.checkout(NORTE, quote(3000)).effect == "unchanged"
        assert (buyer.totals, buyer.book.spending()[0].total_cents) == ([500, 3000], 3000)

    def test_a_month_ends_at_the_buyers_midnight(self, buyer):
        minute = (datetime(2026, 4, 1, 1, tzinfo=UTC) - NOON) // timedelta(minutes=1)
        buyer.checkout(NORTE, quote(), minute)
        buyer.confirms(minute + 1)
        months = [buyer.book.spending(zone)[0].month for zone in (UTC, timezone(timedelta(hours=-3)))]
        assert months == ["2026-04", "2026-03"]


class TestPlainDicts:
    @given(st.text(min_size=1), st.none() | st.text(), st.integers(0, 10**12), st.booleans())
    def test_an_observation_loads_back_equal_from_its_json(self, title, name, cents, ordered):
        buyer = Buyer()
        buyer.checkout(
            (name and Merchant("id", name)) or None, quote(cents, title, service=99, assumed=("discount",))
        )
        if ordered:
            buyer.confirms(1)
        (cart,) = buyer.book.history()
        assert MarketObservation.from_dict(json.loads(json.dumps(cart.to_dict()))) == cart
        assert (cart.ordered_at is not None, cart.to_dict()["discount_scope"]) == (ordered, "unknown")

    @pytest.mark.parametrize(
        ("change", "message"),
        [
            ({"total_cents": 1, "valid": True}, "total_mismatch"),
            ({"total_cents": 20.0}, "total_cents must be an integer"),
            ({"merchant": {"name": "A"}}, "merchant.id is missing"),
            ({"observed_at": "2026-03-10T12:00"}, "observed_at must be an ISO time"),
            ({"started_at": "2027-01-01T00:00Z"}, "started_at must not be after"),
            ({"stage": "PRODUCT"}, "stage must be"),
        ],
    )
    def test_a_faulty_dict_is_refused_by_its_field(self, buyer, change, message):
        plain = buyer.bag(NORTE, quote()).observation.to_dict()
        with pytest.raises(InvalidInput, match=message):
            MarketObservation.from_dict(plain | change)

    def test_an_invalid_quote_cannot_be_an_observation(self, buyer):
        cart = buyer.bag(NORTE, quote()).observation
        with pytest.raises(InvalidInput, match="only a validated quote"):
            replace(cart, quote=validate(replace(cart.quote.quote, total_cents=1)))
