import json
from contextlib import suppress

import pytest
from hypothesis import given, settings, strategies as st

from support.prices import DAY, HOUR, NOON, Buyer, item, menu, page, quote, shop
from support.requirements import cases
from upay3food_domain.errors import InvalidInput
from upay3food_domain.prices.search.wishes import Wish
from upay3food_domain.reading.page_reading import MenuItem

NORTE, SUL = shop("Açaí Norte"), shop("Açaí Sul")
MENU = menu(
    ("Açaí 300ml", 1500),
    ("Açaí 500ml", 2000),
    item("Açaí 700ml", 2450, from_price=True),
    item("Açaí 1L", 1000, sold_out=True),
    ("Pote de açaí 2L", 5000),
    ("Combo 2 açaís de 500ml", 3000),
    ("Açaí 400g", 2000),
    ("Suco de açaí 500ml", 900),
    ("Coca-Cola 350ml", 700),
    ("X-Tudo + Coca-Cola 350ml", 500),
    ("Brownie", 800),
    delivery=500,
)


@pytest.fixture
def buyer():
    return Buyer()


def titles(offers):
    return [offer.title for offer in offers]


class TestRanking:
    def test_items_rank_by_unit_price_within_each_kind_with_tubs_and_combos_apart(self, buyer):
        ranking = buyer.browses(NORTE, MENU).ranking
        assert [(g.kind, g.form, g.per, [i.unit_price_cents for i in g.items]) for g in ranking.groups] == [
            ("acai", "single", "litre", [3500, 4000, 5000]),
            ("acai", "single", "kilogram", [5000]),
            ("juice", "single", "litre", [1800]),
            ("soda", "single", "litre", [2000]),
            ("acai", "tub", "litre", [2500]),
            ("acai", "combo", "litre", [3000]),
        ]
        assert (ranking.unsized, ranking.sold_out, ranking.delivery_fee_cents) == (2, 1, 500)
        assert [entry.from_price for entry in ranking.groups[0].items] == [True, False, False]

    def test_a_tub_starts_at_a_litre_and_a_half_in_one_container(self, buyer):
        seen = menu(("Açaí 1,4L", 1), ("Açaí 1,5L", 1), ("4 copos de açaí 500ml", 9))
        groups = buyer.browses(NORTE, seen).ranking.groups
        assert [(group.form, len(group.items)) for group in groups] == [("single", 2), ("tub", 1)]

    def test_equal_unit_prices_share_a_place(self, buyer):
        seen = menu(("Açaí 1L", 4000), ("Açaí 500ml", 2000), ("Açaí 300ml", 1500))
        assert [entry.place for entry in buyer.browses(NORTE, seen).ranking.groups[0].items] == [1, 1, 3]

    def test_pizzas_and_marmitas_are_labelled_approximate(self, buyer):
        seen = menu(("Pizza média", 4200), ("Pizza 8 fatias", 4800), ("Marmita P", 1500), ("Marmita G", 2200))
        groups = buyer.browses(NORTE, seen).ranking.groups
        assert [(g.label, g.per, g.approximate, g.items[0].unit_price_cents) for g in groups] == [
            ("Pizza", "slice", True, 600),
            ("Marmita P", "marmita", True, 1500),
            ("Marmita G", "marmita", True, 2200),
        ]

    @pytest.mark.parametrize("beneath", [MENU, None])
    def test_a_dish_has_its_place_in_the_menu_beneath_it_or_remembered(self, buyer, beneath):
        buyer.browses(NORTE, MENU)
        dish = MenuItem("from-the-dialog", "AÇAÍ 500ml", price_cents=2000)
        placed = buyer.sees(page("PRODUCT", NORTE, menu=beneath, dish=dish)).dish
        assert (placed.unit_price_cents, placed.per, placed.place, placed.of) == (4000, "litre", 2, 3)

    def test_a_dish_with_no_size_has_no_place(self, buyer):
        placed = buyer.sees(page("PRODUCT", NORTE, menu=MENU, dish=item("Brownie", 800))).dish
        assert (placed.price_cents, placed.unit_price_cents, placed.place) == (800, None, None)

    def test_the_report_lists_each_items_volume_or_weight(self, buyer):
        listed = json.loads(json.dumps(buyer.browses(NORTE, MENU).to_dict()))["menu"]
        sizes = {entry["title"]: (entry["volume_ml"], entry["weight_g"]) for entry in listed}
        assert [sizes[title] for title in ("Açaí 1L", "Açaí 400g", "Brownie")] == [
            (1000, None),
            (None, 400),
            (None, None),
        ]


class TestMemory:
    @pytest.mark.parametrize(("settings", "hours"), [({}, 24), ({"menu_hours": 2}, 2)])
    def test_a_menu_is_remembered_for_its_hours_and_then_deleted(self, settings, hours):
        buyer = Buyer(**settings)
        buyer.browses(NORTE, MENU)
        buyer.sees(page("SEARCH_RESULTS", None, hours * HOUR))
        assert buyer.book.best("brownie").outcome == "found"
        buyer.sees(page("SEARCH_RESULTS", None, hours * HOUR + 1))
        assert buyer.book.best("brownie").outcome == "no_menus"
        buyer.browses(SUL, MENU, hours * HOUR + 1)
        assert [seen.merchant for seen in buyer.menus.kept_since(NOON)] == [SUL]

    def test_an_old_menu_is_remembered_only_when_imported_and_shows_its_age(self, buyer):
        old = page("RESTAURANT", NORTE, -3 * DAY, menu=MENU)
        assert [buyer.sees(old, imported=flag).menu_remembered for flag in (False, True)] == [False, True]
        assert buyer.book.best("brownie").offers[0].order.age_seconds == 3 * DAY * 60

    def test_an_older_or_empty_menu_does_not_replace_the_one_remembered(self, buyer):
        buyer.browses(NORTE, menu(("Brownie", 900)), 5)
        buyer.browses(NORTE, MENU, 1)
        buyer.browses(NORTE, menu(), 6)
        assert [offer.price_cents for offer in buyer.book.best("brownie").offers] == [900]

    @pytest.mark.parametrize(
        ("url", "kept"),
        [
            ("https://a.example/loja?token=abc&prato=brownie#x", "https://a.example/loja?prato=brownie"),
            ("https://me:secret@a.example/loja", "https://a.example/loja"),
            ("javascript:alert(1)", None),
            ("https://[broken", None),
        ],
    )
    def test_a_link_keeps_only_the_items_own_id(self, buyer, url, kept):
        buyer.browses(NORTE, menu(item("Brownie", 800, url=url)))
        assert buyer.book.best("brownie").offers[0].url == kept


class TestBestBuy:
    def test_the_cheapest_order_wins_and_not_the_cheapest_item(self, buyer):
        buyer.checkout(NORTE, quote(service=199), -DAY)
        buyer.checkout(NORTE, quote(service=99), -2 * HOUR)
        buyer.checkout(SUL, quote(assumed=("service_fee",)), -HOUR)
        buyer.browses(NORTE, MENU)
        buyer.browses(SUL, menu(("Copo de AÇAÍ 550 ml", 2300)))
        best = buyer.book.best("ACAI 500ml até R$ 26")
        assert [(offer.order.merchant, offer.order.estimated_total_cents) for offer in best.offers] == [
            (SUL, 2399),
            (NORTE, 2599),
        ]
        assert best.offers[0].why == ("cheapest_order", "size_fits", "within_budget")
        assert {"title", "merchant", "price_cents", "estimated_total_cents"} <= set(best.offers[0].to_dict())

    def test_the_best_per_litre_is_of_any_size_but_no_tub_unless_asked(self, buyer):
        buyer.browses(NORTE, MENU)
        assert buyer.book.best("açaí 300ml").best_per_unit.title == "Açaí 700ml"
        assert buyer.book.best("açaí 2 litros").best_per_unit.title == "Pote de açaí 2L"

    def test_the_nearest_size_is_offered_when_none_fits(self, buyer):
        buyer.browses(NORTE, MENU)
        for search, title in [("açaí 620ml", "Açaí 700ml"), ("açaí 500ml até 20", "Açaí 300ml")]:
            best = buyer.book.best(search)
            assert (best.outcome, titles(best.offers)) == ("nearest_size", [title])

    def test_nothing_over_budget_is_offered(self, buyer):
        buyer.browses(NORTE, MENU)
        best = buyer.book.best("açaí 500ml até 19,99")
        assert (best.outcome, best.offers, best.over_budget.title) == ("over_budget", (), "Açaí 500ml")

    def test_an_item_under_the_minimum_says_by_how_much_and_is_not_bought_twice(self, buyer):
        buyer.browses(NORTE, menu(("Açaí 300g", 2190), minimum=2200, delivery=599))
        (offer,) = buyer.book.best("açaí").offers
        assert (offer.quantity, offer.order.top_up_cents, offer.order.estimated_total_cents) == (1, 10, 2799)
        assert offer.why[-1] == "minimum_order"
        assert buyer.book.best("2 açaís").offers[0].order.top_up_cents == 0

    def test_an_estimate_names_what_it_does_not_know(self, buyer):
        buyer.browses(NORTE, menu(item("Brownie", 800, from_price=True), delivery=None, minimum=None))
        order = buyer.book.best("brownie").offers[0].order
        assert (order.unknown, order.estimate) == (
            ("delivery_fee", "service_fee", "minimum_order", "options"),
            True,
        )

    @pytest.mark.parametrize(
        ("search", "found"),
        [
            ("refrigerante", ["Coca-Cola 350ml"]),
            ("cocacola", ["Coca-Cola 350ml"]),
            ("bebidas", ["Coca-Cola 350ml", "Suco de açaí 500ml"]),
            ("x-tudo", ["X-Tudo + Coca-Cola 350ml"]),
            ("combo de açaí", ["Combo 2 açaís de 500ml"]),
            ("açaí 500ml", ["Açaí 500ml"]),
            ("açaí 1L", ["Açaí 700ml"]),
            ("pepsi", []),
        ],
    )
    def test_the_thing_itself_comes_before_its_flavours_and_combos_and_never_sold_out(
        self, buyer, search, found
    ):
        buyer.browses(NORTE, MENU)
        assert titles(buyer.book.best(search).offers) == found

    def test_currencies_are_never_ranked_together(self, buyer):
        buyer.browses(SUL, menu(("Brownie", 300), currency="USD"))
        buyer.browses(NORTE, MENU, 1)
        for search, currency in [("brownie", "BRL"), ("brownie under $5", "USD")]:
            assert [offer.order.currency for offer in buyer.book.best(search).offers] == [currency]

    def test_pizzas_and_marmitas_are_found_by_their_size_words(self, buyer):
        buyer.browses(
            NORTE, menu(("Pizza Calabresa 8 fatias", 4800), ("Pizza Calabresa P", 1), ("Marmita M", 9))
        )
        assert titles(buyer.book.best("pizza grande de calabresa").offers) == ["Pizza Calabresa 8 fatias"]
        assert buyer.book.best("marmita G").outcome == "nearest_size"


@pytest.mark.parametrize(
    ("search", "words", "size", "quantity", "budget"),
    [
        ("açaí 500ml até R$ 25", ("acai",), "500 ml", 1, 2500),
        ("ATE 25,50 acai de meio litro", ("acai",), "500 ml", 1, 2550),
        ("2 açaís de 300ml por menos de 30 reais", ("acai",), "300 ml", 2, 3000),
        ("2 litros de coca R$12", ("coca",), "2 L", 1, 1200),
        ("açaí até 500ml", ("acai",), "500 ml", 1, None),
        ("cerveja 6x350ml", ("cerveja",), "2,1 L", 1, None),
        ("pizza 4 queijos até 8 fatias", ("pizza", "4", "queijo"), "8 fatias", 1, None),
    ],
)
def test_a_search_is_words_a_size_a_quantity_and_a_budget(search, words, size, quantity, budget):
    wish = Wish.parse(search)
    assert (wish.words, str(wish.size), wish.quantity) == (words, size, quantity)
    assert wish.to_dict()["budget_cents"] == budget


@pytest.mark.parametrize(
    ("search", "message"),
    [
        ("", "names no product"),
        ("500ml até 20", "names no product"),
        ("açaí 300ml 500ml", "one clear size"),
        ("açaí até 1.234", "could mean two amounts"),
        ("açaí " * 100, "longer than"),
    ],
)
def test_an_unclear_search_is_refused_with_its_cause(search, message):
    with pytest.raises(InvalidInput, match=message):
        Wish.parse(search)


PIECES = st.sampled_from(
    [
        "açaí",
        "pizza",
        "marmita",
        "G",
        "0",
        "2",
        "x",
        "500",
        "ml",
        "g",
        "L",
        "até",
        "R$",
        "$",
        "25",
        ",",
        ".",
        "reais",
        "fatias",
    ]
)


@settings(max_examples=cases(300))
@given(st.text() | st.lists(PIECES | st.just(" "), max_size=12).map("".join) | st.lists(PIECES).map(" ".join))
def test_any_search_gives_an_answer_within_its_budget_or_its_own_error(search):
    buyer = Buyer()
    buyer.browses(NORTE, MENU)
    with suppress(InvalidInput):
        best = json.loads(json.dumps(buyer.book.best(search).to_dict()))
        budget = best["wish"]["budget_cents"]
        assert budget is None or all(offer["estimated_total_cents"] <= budget for offer in best["offers"])
