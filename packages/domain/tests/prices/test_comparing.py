import pytest
from hypothesis import given, strategies as st

from support.prices import DAY, HOUR, Buyer, item, menu, named, quote, shop
from upay3food_domain.prices.comparison import compare

NORTE, SUL, LESTE = shop("Açaí Norte"), shop("Açaí Sul"), shop("Açaí Leste")


@pytest.fixture
def buyer():
    return Buyer()


def test_carts_rank_by_checkout_total_and_never_by_item_price(buyer):
    buyer.checkout(SUL, quote(2899), -2 * HOUR)
    buyer.checkout(LESTE, quote(1500, delivery=2000), -HOUR)
    found = buyer.checkout(NORTE, quote(2000, delivery=1298)).comparison
    assert (found.verdict, found.count, found.cheapest_total_cents) == ("above_cheapest", 2, 2899)
    assert (found.difference_cents, found.median_total_cents) == (399, 3200)
    assert (found.cheapest_other.merchant, found.cheapest_other.age_seconds) == (SUL, 7200)


@pytest.mark.parametrize("cents", [2899, 2000])
def test_a_cart_no_dearer_than_any_other_is_the_cheapest(buyer, cents):
    buyer.checkout(SUL, quote(2899))
    found = buyer.checkout(NORTE, quote(cents)).comparison
    assert (found.verdict, found.cheapest_total_cents, found.difference_cents) == ("cheapest", cents, 0)
    assert found.cheapest_other.total_cents == 2899


def test_a_cart_is_never_compared_with_itself(buyer):
    buyer.bag(NORTE, quote(1000))
    assert buyer.checkout(named("Açaí Norte"), quote(2000), 5).comparison.verdict == "no_comparables"
    assert buyer.bag(NORTE, quote(3000), 1).comparison.verdict == "no_comparables"
    assert buyer.bag(NORTE, quote(3000), 2 * HOUR).comparison.count == 0


@pytest.mark.parametrize(
    ("ours", "theirs", "pairs"),
    [
        (["Açaí 500ml"], ["Copo de açaí meio litro"], True),
        (["Açaí 500ml"], ["Açaí 550ml"], True),
        (["Açaí 500ml"], ["Açaí 450ml"], True),
        (["Açaí 500ml"], ["Açaí 449ml"], False),
        (["Açaí 500ml"], ["Açaí 560ml"], False),
        (["Açaí 500ml"], ["Açaí 500g"], False),
        (["Açaí 500ml"], ["Suco de açaí 500ml"], False),
        (["Coca-Cola 350ml"], ["Refrigerante lata 330ml"], True),
        (["Coca-Cola 350ml"], ["Cerveja 350ml"], False),
        (["Feijoada 500g"], ["Feijoada completa 0,5kg"], True),
        (["Feijoada 500g"], ["Picanha 500g"], False),
        (["Pizza grande"], ["Pizza de calabresa 8 fatias"], True),
        (["Pizza grande"], ["Pizza média"], False),
        (["Marmita G"], ["Marmitex grande"], True),
        (["Marmita G"], ["Marmita M"], False),
        (["Açaí 500ml", "Água 500ml"], ["Água 510ml", "Açaí 500ml"], True),
        (["Açaí 500ml", "Açaí 300ml"], ["Açaí 400ml", "Açaí 400ml"], False),
        (["Açaí 500ml", "Água 500ml"], ["Açaí 500ml"], False),
    ],
)
def test_every_line_must_pair_by_kind_and_size(buyer, ours, theirs, pairs):
    buyer.checkout(SUL, quote(1000, *theirs))
    found = buyer.checkout(NORTE, quote(2000, *ours)).comparison
    assert found.verdict == ("above_cheapest" if pairs else "no_comparables")
    assert found.approximate == ours[0].startswith(("Pizza", "Marmita"))


@pytest.mark.parametrize(
    ("merchant", "seen", "minute", "count"),
    [
        (SUL, quote(), -7 * DAY, 1),
        (SUL, quote(), -7 * DAY - 1, 0),
        (SUL, quote(quantity=2), 0, 0),
        (SUL, quote(currency="USD"), 0, 0),
        (shop("Açaí Sul", "recife-pe"), quote(), 0, 0),
        (shop("Açaí Sul", None), quote(), 0, 1),
    ],
)
def test_comparables_share_quantity_currency_city_and_week(buyer, merchant, seen, minute, count):
    other = buyer.checkout(merchant, seen, minute).observation
    report = buyer.checkout(NORTE, quote())
    assert report.comparison.count == compare(report.observation, [other]).count == count


def test_the_period_is_a_setting():
    buyer = Buyer(comparison_days=30)
    buyer.checkout(SUL, quote(), -20 * DAY)
    assert buyer.checkout(NORTE, quote()).comparison.count == 1


def test_only_the_latest_cart_of_each_shop_counts(buyer):
    buyer.checkout(SUL, quote(100), -2 * DAY)
    buyer.checkout(named("Açaí Sul"), quote(1900), -DAY)
    found = buyer.checkout(NORTE, quote(2000)).comparison
    assert (found.count, found.cheapest_total_cents) == (1, 1900)


def test_a_basket_with_a_title_that_names_nothing_is_not_comparable(buyer):
    buyer.checkout(SUL, quote(1000, "Açaí 500ml", "***"))
    assert buyer.checkout(NORTE, quote(2000, "Açaí 500ml", "***")).comparison.verdict == "not_comparable"


def test_a_comparison_says_when_its_cheapest_total_used_a_coupon(buyer):
    buyer.checkout(SUL, quote(2500, discount=1000))
    assert buyer.checkout(NORTE, quote(2000)).comparison.cheapest_used_coupon
    assert not buyer.checkout(LESTE, quote(1000)).comparison.cheapest_used_coupon


@given(st.lists(st.tuples(st.integers(100, 3000), st.integers(85, 115)), min_size=1, max_size=3), st.data())
def test_the_filing_keys_lose_no_comparable(sizes, data):
    buyer, cities = Buyer(), st.sampled_from(["belem-pa", "recife-pe", None])
    theirs = quote(1, *(f"Açaí {ml * share // 100}ml" for ml, share in sizes))
    other = buyer.checkout(shop("Sul", data.draw(cities)), theirs).observation
    report = buyer.checkout(shop("Norte", data.draw(cities)), quote(2, *(f"Açaí {ml}ml" for ml, _ in sizes)))
    assert report.comparison == compare(report.observation, [other])


@pytest.mark.parametrize(("discount", "food", "fees"), [(0, 2000, 799), (500, 1500, 799), (2300, 0, 499)])
def test_food_and_fees_add_up_to_the_total(buyer, discount, food, fees):
    split = buyer.checkout(NORTE, quote(2000, delivery=700, service=99, discount=discount)).breakdown
    assert (split.food_cents, split.fees_cents, split.total_cents) == (food, fees, food + fees)


class TestTheSameBasket:
    def test_any_basket_is_compared_with_its_own_past_at_that_shop(self, buyer):
        for day, cents in enumerate([3000, 2500, 4000]):
            buyer.checkout(NORTE, quote(cents, "X-Tudo", "Pastel"), (day - 90) * DAY)
        buyer.checkout(SUL, quote(100, "X-Tudo", "Pastel"), -DAY)
        buyer.checkout(NORTE, quote(100, "X-Tudo"), -DAY)
        history = buyer.checkout(named("Açaí Norte"), quote(3100, "PASTEL", "x-tudo")).history
        assert [point.total_cents for point in history.points] == [3000, 2500, 4000, 3100]
        assert (history.lowest_cents, history.median_cents, history.latest_cents) == (2500, 3050, 3100)
        assert (history.previous.total_cents, history.change_cents) == (4000, -900)

    def test_a_new_low_is_below_every_earlier_cart(self, buyer):
        totals = [3000, 3000, 3100, 3050, 2999]
        lows = [buyer.checkout(NORTE, quote(cents), day * DAY).new_low for day, cents in enumerate(totals)]
        assert lows == [False, False, False, False, True]

    def test_history_is_searched_and_grouped_without_regard_to_accents(self, buyer):
        buyer.checkout(NORTE, quote(3000), -2 * DAY)
        buyer.checkout(SUL, quote(900, "Pastel"), -DAY)
        buyer.checkout(NORTE, quote(2000))
        assert [cart.total_cents for cart in buyer.book.history("ACAI 500ml")] == [2000, 3000]
        baskets = [(one.merchant, one.count, one.latest_cents) for one in buyer.book.basket_histories()]
        assert baskets == [(NORTE, 2, 2000), (SUL, 1, 900)]


class TestEstimates:
    def test_with_no_comparable_cart_other_menus_give_estimates(self, buyer):
        buyer.browses(NORTE, menu(("Açaí 500ml", 100)))
        buyer.browses(SUL, menu(("Açaí 550ml", 1800), ("Açaí 300ml", 900), delivery=500))
        buyer.browses(LESTE, menu(("Açaí 500ml", 1000), delivery=None, minimum=3000))
        buyer.browses(shop("Longe", "recife-pe"), menu(("Açaí 500ml", 100)))
        buyer.browses(shop("Esgotado"), menu(item("Açaí 500ml", 100, sold_out=True)))
        report = buyer.checkout(NORTE, quote(4000, quantity=2, service=99))
        found = [
            (one.merchant, one.estimated_total_cents, one.top_up_cents, one.unknown)
            for one in report.estimates
        ]
        assert found == [(LESTE, 3099, 1000, ("delivery_fee",)), (SUL, 4199, 0, ())]

    def test_estimates_never_mix_with_validated_totals(self, buyer):
        buyer.browses(SUL, menu(("Açaí 500ml", 100)))
        alone = buyer.checkout(NORTE, quote(2000)).to_dict()
        assert (alone["comparison"]["verdict"], alone["estimates"][0]["estimate"]) == ("no_comparables", True)
        assert "total_cents" not in alone["estimates"][0]
        compared = buyer.checkout(LESTE, quote(2100))
        assert (compared.comparison.cheapest_total_cents, compared.estimates) == (2000, ())

    def test_a_menu_that_lacks_one_line_gives_no_estimate(self, buyer):
        buyer.browses(SUL, menu(("Açaí 500ml", 100)))
        buyer.browses(LESTE, menu(("Açaí 500ml", 100), ("Pastel", 900)))
        assert [
            one.merchant for one in buyer.checkout(NORTE, quote(1, "Açaí 500ml", "Pastel")).estimates
        ] == [LESTE]
